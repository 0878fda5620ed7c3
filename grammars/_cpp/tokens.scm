(raw_string_literal) @verbatim
((attribute_declaration) @ignore (#match? @ignore "^\\[\\[(maybe_unused|fallthrough|gsl::suppress\\(.*\\))\\]\\]$"))
[(new_expression) (delete_expression) (co_await_expression)] @group

; Names.
(namespace_identifier) @reference
(this) @self
(qualified_identifier name: [(identifier) (type_identifier)] @member)
(field_initializer (field_identifier) @member.self)
(parameter_declaration type: (_) @typed.as declarator: (reference_declarator (identifier) @typed))

; Scopes.
(lambda_expression) @scope.function
(field_declaration declarator: (function_declarator parameters: (_) @scope.function))
[(for_range_loop) (catch_clause) (if_statement) (while_statement) (switch_statement)] @scope
[(template_declaration) (field_declaration_list)] @scope.members
(type_parameter_declaration (type_identifier) @parameter.type)
(optional_parameter_declaration declarator: (_) @parameter.positional)
(for_range_loop declarator: (_) @local right: (_) @outside)
(catch_clause parameters: (parameter_list (parameter_declaration declarator: (_ (identifier) @local))))

; Definitions.
(translation_unit) @self.implicit
(lambda_expression body: (_) @body)
(field_initializer_list) @body
(field_declaration default_value: (_) @body)

; Imports.
(using_declaration . "using" . (qualified_identifier) @import.item @import.name) @import
(namespace_alias_definition name: (_) @import.item @import.alias "=" (_) @import.name) @import
