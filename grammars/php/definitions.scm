(property_declaration (property_element name: (variable_name (name) @name))) @definition.variable
(enum_case) @definition.variant
(expression_statement (assignment_expression left: (variable_name (name) @name))) @definition.variable

((property_declaration (visibility_modifier) @_level) @visibility.protected (#eq? @_level "protected"))
((property_declaration (visibility_modifier) @_level) @visibility.private (#eq? @_level "private"))
