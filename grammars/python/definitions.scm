[(expression_statement (assignment)) (assignment right: (assignment))] @descend
(assignment left: [
  (identifier) @name
  (pattern_list [(identifier) @name (list_splat_pattern (identifier) @name)])
  (tuple_pattern (identifier) @name)
  (list_pattern (identifier) @name)
]) @definition.variable
(assignment left: (attribute object: (identifier) @owner attribute: (_) @name)) @definition.variable

; when: __all__
; The list says nothing of a class's attributes.
((assignment left: (identifier) @_name) @visibility.public (#not-match? @_name "^_"))
