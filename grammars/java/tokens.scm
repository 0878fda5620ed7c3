[(line_comment) (block_comment)] @comment
"," @trailing
[
  (decimal_integer_literal) (hex_integer_literal) (octal_integer_literal) (binary_integer_literal)
  (decimal_floating_point_literal)
] @number
(string_literal) @string @string.indented
(character_literal) @verbatim
([(annotation name: (_) @_name) (marker_annotation name: (_) @_name)] @ignore
  (#match? @_name "(^|\\.)(SuppressWarnings|SuppressFBWarnings|SuppressLint|SafeVarargs)$"))
(formal_parameter (modifiers "final" @ignore))
(spread_parameter (modifiers "final" @ignore))
(catch_formal_parameter (modifiers "final" @ignore))
(enhanced_for_statement (modifiers "final" @ignore))
(local_variable_declaration (modifiers "final" @ignore))
(enum_body "," @ignore)
(enum_body_declarations ";" @ignore)
(class_body ";" @ignore)
(resource_specification ";" @ignore . ")")

; Nesting.
[
  (binary_expression) (unary_expression) (update_expression) (ternary_expression) (assignment_expression)
  (cast_expression) (instanceof_expression) (lambda_expression) (array_creation_expression)
] @group
(parenthesized_expression) @parens
(parenthesized_expression [
  (method_invocation) (field_access) (array_access) (object_creation_expression) (method_reference) (class_literal)
] @atom)
(lambda_expression parameters: (_) @tuple)

; Names. A method's name is never a variable's.
[(identifier) (type_identifier)] @reference
[(this) (super)] @self
(method_invocation !object name: (_) @global)
(method_invocation object: (_) name: (_) @member)
(method_declaration name: (_) @global)
(field_access field: (identifier) @member)
(method_reference "::" (identifier) @member)
(scoped_type_identifier "." (type_identifier) @member)
(scoped_identifier name: (_) @member)
(element_value_pair key: (_) @label)
(formal_parameter type: (_) @typed.as name: (_) @typed)
(enhanced_for_statement type: (_) @typed.as name: (_) @typed)
((local_variable_declaration type: (_) @typed.as declarator: (variable_declarator name: (_) @typed)) (#not-eq? @typed.as "var"))

; Scopes.
[(method_declaration) (constructor_declaration) (compact_constructor_declaration) (lambda_expression)] @scope.function
[(block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement) (switch_block)] @scope
[(class_declaration) (interface_declaration) (record_declaration)] @scope.members
(type_parameter (type_identifier) @parameter.type)
(formal_parameter name: (_) @parameter.positional)
(spread_parameter (variable_declarator name: (_) @parameter.positional))
(lambda_expression parameters: [(identifier) (inferred_parameters)] @local)
(local_variable_declaration declarator: (variable_declarator name: (_) @local @declaration))
(enhanced_for_statement name: (_) @local value: (_) @outside)
(catch_formal_parameter name: (_) @local)
(resource name: (_) @local)
(instanceof_expression name: (_) @local @declaration)
(type_pattern (identifier) @local @declaration)
(record_pattern_component (identifier) @local @declaration)
(field_declaration declarator: (variable_declarator name: (_) @label))

; Definitions.
(program) @overloads @self.implicit
(method_declaration body: (_) @body)
[(constructor_body) (class_body) (interface_body) (enum_body) (annotation_type_body)] @body
(variable_declarator value: (_) @body)
(field_declaration declarator: (_) @held) @holder
; A library may find a field by its annotation, and then goes by its name.
((field_declaration (modifiers [(annotation) (marker_annotation)] @_annotation)) @named
  (#match? @_annotation "^@(Column|Id|Json\\w+|Xml\\w+|Expose|Option)\\b"))
(enum_body (enum_constant) @item) @sequence

; Imports.
(import_declaration) @import
(import_declaration [(identifier) (scoped_identifier)] @import.item @import.name . ";")
(import_declaration (asterisk)) @import.all
