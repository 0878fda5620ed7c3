(type_spec type: (struct_type (field_declaration_list) @descend))
(field_declaration (field_identifier) @name) @definition.variable

; What is embedded goes by the name of its type.
(field_declaration !name type: [
  (type_identifier) @name
  (qualified_type name: (_) @name)
  (generic_type type: [(type_identifier) @name (qualified_type name: (_) @name)])
]) @definition.variable
(type_elem . [(type_identifier) @name (qualified_type name: (_) @name)] .) @definition.variable
