; A module attribute that holds a value.
((unary_operator operator: "@" operand: (call target: (identifier) @name) @definition.constant @visibility.private)
  (#not-match? @name "^((module|type)?doc|spec|impl|typep?|opaque|(macro)?callback|behaviour|deprecated|derive|dialyzer|compile|(module|describe)?tag)$"))
((call target: (identifier) @name) @definition.struct @role.field (#match? @name "^def(struct|exception)$"))

; when: @typep
((unary_operator operand: (call target: (identifier) @_def (arguments
    (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "::"))) @definition.type @visibility.private)
  (#eq? @_def "typep"))

; when: defimpl
((call target: (identifier) @_def (arguments . (alias) @interface . (keywords . (pair key: (_) @_key value: (_) @owner))))
  @definition.impl (#eq? @_def "defimpl") (#match? @_key "^for:"))
((call target: (identifier) @_def (arguments . (alias) @interface .)) @definition.impl (#eq? @_def "defimpl"))
((call target: (identifier) @_def (do_block) @descend) (#eq? @_def "defimpl"))

; when: describe
((call target: (identifier) @_call (do_block) @descend) (#eq? @_call "describe"))
