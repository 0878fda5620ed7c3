[(comment) (documentation_comment)] @comment
((attribute_list . (attribute name: (_) @_name) .) @ignore (#match? @_name "SuppressMessage(Attribute)?$"))
"," @trailing
(array_rank_specifier "," @keep)
(type_argument_list "," @keep)
[(integer_literal) (real_literal)] @number
(string_literal) @string
[(verbatim_string_literal) (raw_string_literal) (interpolated_string_expression) (character_literal)] @verbatim
(raw_string_literal) @string.indented
(interpolation) @interpolation
(interpolation_format_clause) @verbatim

; Nesting.
[
  (binary_expression) (prefix_unary_expression) (postfix_unary_expression) (conditional_expression)
  (assignment_expression) (cast_expression) (lambda_expression) (await_expression) (as_expression) (is_expression)
  (is_pattern_expression) (range_expression) (switch_expression)
] @group
(parenthesized_expression) @parens
((parenthesized_expression [(invocation_expression) (member_access_expression) (element_access_expression)] @atom)
  (#not-match? @atom "\\?[.\\[]"))
(lambda_expression parameters: (_) @tuple)

; Names.
[(identifier) (implicit_parameter)] @reference
["this" "base"] @self
(member_access_expression name: [(identifier) @member (generic_name (identifier) @member)])
(member_binding_expression name: (identifier) @member)
(qualified_name name: (identifier) @member)
(argument name: (_) @label)
(object_creation_expression type: (_) @key.of initializer: (_ (assignment_expression left: (identifier) @key)))
(initializer_expression (assignment_expression left: (identifier) @key))
(anonymous_object_creation_expression (identifier) @shorthand)
(parameter type: (_) @typed.as name: (_) @typed)
((variable_declaration type: (_) @typed.as (variable_declarator name: (_) @typed)) (#not-eq? @typed.as "var"))
((invocation_expression function: (identifier) @_name) @reflection (#eq? @_name "nameof"))

; Scopes.
[
  (method_declaration) (constructor_declaration) (operator_declaration) (local_function_statement) (lambda_expression)
  (accessor_declaration) (indexer_declaration)
] @scope.function
[(block) (for_statement) (foreach_statement) (catch_clause) (using_statement) (switch_expression_arm)] @scope
[(class_declaration) (struct_declaration) (interface_declaration) (record_declaration)] @scope.members
(type_parameter name: (_) @parameter.type)
(parameter name: (_) @parameter.positional)
(local_function_statement parameters: (parameter_list (parameter name: (_) @parameter)))
(implicit_parameter) @parameter.positional
(variable_declarator name: (identifier) @local)
(foreach_statement left: (identifier) @local right: (_) @outside)
(catch_declaration name: (_) @local)
(declaration_pattern name: (_) @local)
(declaration_expression name: (_) @local)
(parenthesized_variable_designation) @local

; Definitions.
(compilation_unit) @overloads @self.implicit
(method_declaration body: (_) @body)
(constructor_declaration body: (_) @body)
(operator_declaration body: (_) @body)
(accessor_declaration body: (_) @body)
(property_declaration value: (_) @body)
(variable_declarator "=" (_) @body)
[(declaration_list) (enum_member_declaration_list)] @body
(field_declaration (variable_declaration (variable_declarator) @held)) @holder
(enum_member_declaration_list) @sequence
(enum_member_declaration) @item
(enum_member_declaration value: (_) @item.value)
(preproc_if) @branch.if
(preproc_endif) @branch.end

; Imports. Without an alias, `using` brings in a whole namespace.
(using_directive) @import
(using_directive name: (_) @import.item @import.alias "=" (_) @import.name)
(using_directive !name) @import.all
(using_directive "global" @import.detail)

; when: region pragma
(_ "#" @ignore . [(preproc_region) (preproc_endregion)] @ignore)
((_ "#" @ignore . (preproc_pragma) @ignore @_pragma) (#match? @_pragma "^pragma\\s+warning"))
