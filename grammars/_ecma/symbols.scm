[(function_declaration) (generator_function_declaration)] @definition.function

(variable_declarator name: (identifier) value: [(arrow_function) (function_expression) (generator_function)]) @definition.function
(variable_declarator name: (identifier) value: (class body: (_) @descend)) @definition.class @members.public
(variable_declarator name: (identifier) value: (_) @_value (#not-match? @_value "^require\\(")) @definition.constant
(variable_declarator name: (identifier) !value) @definition.variable
(variable_declarator name: [(object_pattern) (array_pattern)] @name) @definition.constant
[(export_statement) (lexical_declaration) (variable_declaration)] @descend

(export_statement declaration: (_) @visibility.public)
(export_statement declaration: (_ (variable_declarator) @visibility.public))
(export_statement (export_clause (export_specifier name: (_) @listed.public !alias)))
(export_statement (export_clause (export_specifier name: _ @listed.public alias: (_) @alias (#not-eq? @alias "default"))))
(export_statement (namespace_export (identifier) @listed.public))

; when: class
(class_declaration body: (_) @descend) @definition.class @members.public
(method_definition name: [(property_identifier) (string)] @name (#not-eq? @name "constructor")) @definition.function

; when: default
(export_statement value: (identifier) @listed.public)
(export_statement (export_clause (export_specifier name: (_) @listed.public alias: _ @_alias (#eq? @_alias "default"))))
(export_statement "default" @name value: [(arrow_function) (function_expression !name)] @definition.function @visibility.public)
(export_statement "default" @name value: (class !name body: (_) @descend) @definition.class @visibility.public @members.public)
; A wrapped component: `export default memo(Cart)`.
(export_statement value: (call_expression arguments: (arguments . (identifier) @listed.public .)) (#match? @listed.public "^[A-Z]"))
