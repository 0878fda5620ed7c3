((call . (identifier) @_call . (argument_list (simple_symbol) @name)) @definition.property @role.field
  (#match? @_call "^[cm]?attr(_reader|_writer|_accessor)?$"))
(assignment left: [(identifier) (instance_variable) (class_variable) (global_variable)] @name)
  @definition.variable @visibility.private
(operator_assignment left: (constant) @name) @definition.constant @visibility.public
(assignment left: (left_assignment_list (constant) @name)) @definition.constant @visibility.public

; when: describe context feature
; The helpers of a suite.
((call method: (identifier) @_call block: (do_block) @descend) (#match? @_call "^[xf]?(describe|context|feature)$"))
((call method: (identifier) @_call arguments: (argument_list . (simple_symbol) @name) block: (_)) @definition.function @role.test
  (#match? @_call "^(let|subject)!?$"))
