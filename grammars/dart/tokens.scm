[(comment) (documentation_comment)] @comment
"," @trailing
(record_literal "(" @echo)
[(decimal_integer_literal) (hex_integer_literal) (decimal_floating_point_literal)] @number
(formal_parameter (final_builtin) @ignore)

; The grammar makes one node of adjacent strings.
((string_literal) @string (#match? @string "^(?:'(?:[^'\\\\]|\\\\.)*'|\"(?:[^\"\\\\]|\\\\.)*\"|r'[^']*'|r\"[^\"]*\")$"))
((string_literal) @verbatim (#not-match? @verbatim "^(?:'(?:[^'\\\\]|\\\\.)*'|\"(?:[^\"\\\\]|\\\\.)*\"|r'[^']*'|r\"[^\"]*\")$"))
((string_literal) @string.raw (#match? @string.raw "^r"))
((string_literal) @string.adjacent (#not-match? @string.adjacent "'''|\"\"\""))
(template_substitution) @interpolation

; Nesting.
[(unary_expression) (postfix_expression)] @group
(parenthesized_expression) @parens

; Names.
[(identifier) (type_identifier) (identifier_dollar_escaped)] @reference
[(this) (super)] @self
(unconditional_assignable_selector "." (identifier) @member)
(conditional_assignable_selector "?." (identifier) @member)
(cascade_selector (identifier) @member)
(constant_pattern (qualified "." (_) @member))
(label (identifier) @label)
(function_signature name: (_) @global)
(formal_parameter (type_identifier) @typed.as name: (_) @typed)

; Scopes. A function's signature and its body are siblings.
([(method_signature) (function_signature)] @scope.from . (function_body) @scope.function)
(function_expression) @scope.function
[(block) (for_statement) (try_statement)] @scope
(class_definition) @scope.members
(type_parameter . (type_identifier) @parameter.type)
(formal_parameter (identifier) @parameter.positional)
(optional_formal_parameters (formal_parameter (identifier) @parameter))
(initialized_variable_definition name: (_) @local)
(catch_parameters) @local @declaration
(for_loop_parts [(final_builtin) (inferred_type) (type_identifier)] name: (_) @local value: (_) @outside)

; Definitions.
(program) @self.implicit
[(function_body) (class_body) (enum_body)] @body
(initialized_identifier "=" (_) @body)
(static_final_declaration "=" (_) @body)
(declaration [(initialized_identifier_list) (static_final_declaration_list)] @held) @holder
(extension_declaration body: (_) @held) @holder @keep
(enum_body (enum_constant) @item) @sequence

; Imports. One with no prefix and no `show` brings in a whole library.
((import_specification (configurable_uri) @import.path) @import @import.group (#not-match? @import "\\b(hide|if|deferred)\\b"))
(import_specification "as" (identifier) @import.item @import.alias)
(combinator "show" (identifier) @import.item @import.name)
(import_specification (configurable_uri) . ";" @import.all)
