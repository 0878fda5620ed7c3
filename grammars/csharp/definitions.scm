[
  (field_declaration (variable_declaration (variable_declarator name: (_) @name)))
  (event_field_declaration (variable_declaration (variable_declarator name: (_) @name)))
] @definition.variable
[(property_declaration) (event_declaration)] @definition.property @role.field
[(property_declaration (modifier "override")) (property_declaration (explicit_interface_specifier))] @role.override
(constructor_declaration) @definition.function @role.constructor
(destructor_declaration "~" @words name: (_) @words) @definition.function @role.constructor
(indexer_declaration "this" @name) @definition.indexer @role.override
(operator_declaration "operator" @words operator: _ @words) @definition.function @role.override
(conversion_operator_declaration "operator" @words type: (_) @words) @definition.function @role.override
(global_statement (local_function_statement) @definition.function @visibility.private)

(enum_declaration body: (_) @descend)
(enum_member_declaration) @definition.variant @visibility.public
(record_declaration (parameter_list (parameter) @definition.variable @visibility.public))
