[(comment) (block_comment)] @comment
";" @ignore
"," @trailing
[(integer_literal) (floating_point_literal)] @number
(string) @string
((string) @string.raw (#match? @string.raw "^\"\"\""))
[(interpolated_string) (character_literal)] @verbatim
(interpolation) @interpolation
((annotation name: (_) @_name) @ignore (#match? @_name "(^|\\.)(nowarn|SuppressWarnings|unused)$"))

; Nesting. The grammar cannot know an operator's precedence, so only brackets round one token are redundant.
(parenthesized_expression) @parens
[(indented_block) (indented_cases) (prefix_expression) (template_body)] @group
(block (_) @statement)
(indented_block (_) @statement)
(template_body (_) @statement)
; To wrap a line makes a block of one statement. What could end with that block is a group instead.
(indented_block . (comment)* . (_) @sole . (comment)* .) @atom
[(if_expression) (try_expression) (while_expression) (for_expression) (lambda_expression) (colon_argument)] @group
(compilation_unit (_) @statement)
(case_clause body: (_) @statement)
[(case_clause) (enumerator)] @statement

; Names.
[(identifier) (type_identifier) (operator_identifier)] @reference
((identifier) @self (#any-of? @self "this" "super"))
(field_expression field: (_) @member)
(stable_type_identifier (type_identifier) @member)
(infix_expression operator: (_) @global)
(arguments (assignment_expression left: (identifier) @label))
(function_definition name: (_) @global)
(class_parameter name: (_) @label)
(parameter name: (_) @typed type: (_) @typed.as)

; Scopes.
[(function_definition) (function_declaration) (lambda_expression)] @scope.function
[(block) (indented_block) (case_clause) (for_expression)] @scope
[(class_definition) (trait_definition) (template_body)] @scope.members
(enumerator) @declaration
(type_parameters name: (identifier) @parameter.type)
(parameter name: (_) @parameter)
(lambda_expression parameters: (identifier) @local)
(binding name: (_) @local)
(val_definition pattern: (_) @pattern)
(var_definition pattern: (_) @pattern)
(case_clause pattern: (_) @pattern)
(enumerator . (_) @pattern . ["<-" "="])
(typed_pattern type: (_) @value)
(case_class_pattern type: (_) @value)
(stable_identifier) @value
(infix_pattern operator: (_) @value)

; Definitions.
(compilation_unit) @overloads @self.implicit
(function_definition body: (_) @body)
[(template_body) (enum_body)] @body
(val_definition value: (_) @body)
(var_definition value: (_) @body)
(enum_case_definitions [(simple_enum_case) (full_enum_case)] @held) @holder
(extension_definition body: (_) @held) @holder @keep
(enum_body) @sequence
[(simple_enum_case) (full_enum_case)] @item

; Imports. Several paths in one statement are not captured, so they stay as they are written.
((import_declaration . (identifier) @import.path) @import @import.group (#match? @import "^[^,{]*(\\{[^}]*\\})?$"))
(import_declaration "." . path: (identifier) @import.path . ".") @import.group
(import_declaration "." . path: (identifier) @import.item @import.name .)
(namespace_selectors (identifier) @import.item @import.name)
[(arrow_renamed_identifier name: (_) @import.name alias: (identifier) @import.alias)
 (as_renamed_identifier name: (_) @import.name alias: (identifier) @import.alias)] @import.item
[(namespace_wildcard) (arrow_renamed_identifier alias: (wildcard)) (as_renamed_identifier alias: (wildcard))] @import.all
(namespace_selectors (type_identifier) @import.all)
