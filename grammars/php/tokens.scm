(comment) @comment
"," @trailing
[(integer) (float)] @number
(text) @verbatim

; Strings. Between double quotes, a backslash before another quote or a line break stays.
(string) @string @string.plain
(encapsed_string) @string
((encapsed_string) @verbatim (#match? @verbatim "\\\\['`\\r\\n]"))
[(heredoc) (nowdoc) (shell_command_expression)] @verbatim
[(heredoc) (nowdoc)] @string.indented
(encapsed_string [(variable_name) (member_access_expression) (member_call_expression) (subscript_expression)] @interpolation)
(heredoc_body [(variable_name) (member_access_expression) (member_call_expression) (subscript_expression)] @interpolation)

; Nesting. Brackets beside `.` always count, since its precedence differs between versions.
[
  (binary_expression) (unary_op_expression) (update_expression) (conditional_expression) (assignment_expression)
  (augmented_assignment_expression) (cast_expression) (arrow_function)
] @group
(parenthesized_expression) @parens
(binary_expression operator: "." (parenthesized_expression (binary_expression)) @keep)
(binary_expression (parenthesized_expression (binary_expression)) @keep operator: ".")
(function_call_expression function: (parenthesized_expression) @keep)
(object_creation_expression (parenthesized_expression) @keep)
(parenthesized_expression [(function_call_expression) (member_call_expression) (scoped_call_expression)] @atom)

; Names.
[(variable_name) (name)] @reference
((variable_name) @self (#eq? @self "$this"))
(relative_scope) @self
(member_access_expression name: (name) @member)
(member_call_expression name: (name) @member)
(nullsafe_member_access_expression name: (name) @member)
(nullsafe_member_call_expression name: (name) @member)
(scoped_call_expression name: (name) @member)
(scoped_property_access_expression name: (variable_name) @member)
(class_constant_access_expression "::" (name) @member)
(qualified_name (name) @member)
(argument name: (_) @label)
(simple_parameter type: (_) @typed.as name: (_) @typed)

; Scopes. A closure is taken to share its function's variables.
[(function_definition) (method_declaration)] @scope.function
[(anonymous_function) (arrow_function)] @scope
(simple_parameter name: (_) @parameter)
(variadic_parameter name: (_) @parameter)
(property_promotion_parameter name: (_) @parameter)
(anonymous_function parameters: (_ (simple_parameter name: (_) @local)))
(arrow_function parameters: (_ (simple_parameter name: (_) @local)))
((assignment_expression left: (variable_name) @local.hoisted) (#not-match? @local.hoisted "^\\$(_[A-Z]|GLOBALS)"))
(list_literal (variable_name) @local.hoisted)
(foreach_statement "as" . [(variable_name) @local.hoisted (pair (variable_name) @local.hoisted) (by_ref (variable_name) @local.hoisted)])
(catch_clause name: (_) @local.hoisted)
(static_variable_declaration name: (_) @local.hoisted)
[
  (global_declaration) (dynamic_variable_name) (include_expression) (include_once_expression) (require_expression)
  (require_once_expression)
] @reflection
((function_call_expression function: (_) @_name) @reflection (#match? @_name "^\\\\?(compact|extract|get_defined_vars|eval)$"))

; Definitions.
(function_definition body: (_) @body)
(method_declaration body: (_) @body)
[(declaration_list) (enum_declaration_list)] @body
(property_element default_value: (_) @body)
(const_element "=" (_) @body)
(const_declaration (const_element) @held) @holder
(property_declaration (property_element) @held) @holder
(if_statement body: (_) @held) @holder
(else_if_clause body: (_) @held) @holder
(else_clause body: (_) @held) @holder

; Imports.
(namespace_use_declaration) @import
(namespace_use_declaration (namespace_name) @import.path body: (_) @import.group)
(namespace_use_clause . [(name) (qualified_name)] @import.name alias: (_)? @import.alias) @import.item
