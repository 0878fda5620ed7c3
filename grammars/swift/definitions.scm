([(function_declaration) (protocol_function_declaration)] @definition.function @role.override
  (#match? @definition.function "^[^{]*?\\bfunc\\s*[^\\w\\s`]"))
[(init_declaration) (deinit_declaration "deinit" @name)] @definition.function @role.constructor
(subscript_declaration "subscript" @name) @definition.indexer @role.override
(protocol_property_declaration name: (pattern bound_identifier: (_) @name)) @definition.variable
(property_declaration name: (pattern (pattern (simple_identifier) @name))) @definition.variable
(associatedtype_declaration) @definition.type
(enum_entry (simple_identifier) @name) @definition.variant @visibility.public

; when: operator precedencegroup
[(operator_declaration (custom_operator) @name) (precedence_group_declaration (simple_identifier) @name)] @definition.operator
