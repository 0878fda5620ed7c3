(function_signature) @definition.function
(type_alias_declaration) @definition.type
(enum_declaration) @definition.enum
(interface_declaration body: (_) @descend) @definition.interface @members.public
(method_signature name: (property_identifier) @name (#not-eq? @name "constructor")) @definition.function
(export_statement "=" (identifier) @listed.public)

; when: class
(abstract_class_declaration body: (_) @descend) @definition.class @members.public
(abstract_method_signature name: (property_identifier)) @definition.function
(public_field_definition name: (property_identifier) value: [(arrow_function) (function_expression)]) @definition.function
(class_body (_ (accessibility_modifier "private")) @visibility.private)
(class_body (_ (accessibility_modifier "protected")) @visibility.protected)
(class_body (_ (override_modifier)) @ignore @role.override)

; when: static
((public_field_definition "static" "readonly" name: (property_identifier) value: (_)? @_value) @definition.constant.associated
  (#not-match? @_value "^(async\\s*)?(function\\b|\\w+\\s*=>|[(<][^{]*=>)"))

; when: namespace module declare
(internal_module body: (_) @descend) @definition.namespace
(module name: (identifier) body: (_) @descend) @definition.namespace
(expression_statement (internal_module)) @descend
(ambient_declaration) @descend
(export_statement (ambient_declaration (_) @visibility.public))
(export_statement (ambient_declaration (_ (variable_declarator) @visibility.public)))
; Everything in a declared namespace is exported.
(ambient_declaration (internal_module) @members.public)
