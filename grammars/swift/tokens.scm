[(comment) (multiline_comment)] @comment
(source_file) @semicolons
"," @trailing
[(integer_literal) (real_literal) (hex_literal)] @number
(line_string_literal) @string
(multi_line_string_literal) @string @string.indented
[(raw_string_literal) (regex_literal)] @verbatim
(interpolated_expression) @interpolation
(custom_operator) @verbatim

; Nesting. The grammar cannot know an operator's precedence, so only brackets round one token are redundant.
(tuple_expression !name "(" . value: (_) . ")") @parens
(prefix_expression) @group
(tuple_expression (prefix_expression)) @keep
(statements (_) @statement)
(source_file (_) @statement)
(directive) @statement

; Names.
[(simple_identifier) (type_identifier)] @reference
[(self_expression) (super_expression)] @self
((simple_identifier) @self (#eq? @self "Self"))
(navigation_suffix suffix: (simple_identifier) @member)
(prefix_expression "." target: (simple_identifier) @member)
(pattern "." . (simple_identifier) @member)
(user_type "." (type_identifier) @member)
(value_argument_label (simple_identifier) @label)
(tuple_expression name: (_) @label)
(parameter external_name: (_) @label)
(function_declaration name: (simple_identifier) @global)
(parameter name: (simple_identifier) @typed (user_type) @typed.as)

; Scopes.
[(function_declaration) (init_declaration) (subscript_declaration) (lambda_literal) (computed_property)] @scope.function
[(statements) (for_statement) (if_statement) (while_statement) (switch_entry) (catch_block)] @scope
[(class_declaration) (protocol_declaration)] @scope.members
[(property_declaration) (guard_statement)] @declaration
(type_parameter . (type_identifier) @parameter.type)
(parameter name: (simple_identifier) @parameter)
(lambda_parameter name: (simple_identifier) @local)
(property_declaration name: (pattern) @local)
(for_statement item: (pattern bound_identifier: (_) @local) collection: (_) @outside)
(if_statement bound_identifier: (_) @local . "=" . (_) @outside)
(while_statement bound_identifier: (_) @local . "=" . (_) @outside)
(catch_block error: (pattern bound_identifier: (_) @local))
(switch_pattern (pattern (pattern (value_binding_pattern) bound_identifier: (_) @local)))
(switch_pattern (pattern (value_binding_pattern) (pattern . (simple_identifier) @local .)))
(guard_statement bound_identifier: (_) @pattern . "=")

; Definitions.
(source_file) @overloads @self.implicit
[(function_body) (class_body) (enum_class_body) (protocol_body) (computed_property)] @body
(property_declaration value: (_) @body)
(class_declaration "extension" body: (_) @held) @holder
; A plain extension says nothing about what it holds.
(class_declaration . "extension" @ignore . name: (_) @ignore . body: (_))
(class_declaration "extension" (inheritance_specifier)) @keep
(enum_entry name: (_) @held) @holder
(enum_class_body) @sequence
(enum_entry name: (simple_identifier) @item)
(enum_entry raw_value: (_) @item.value)
((directive) @branch.if (#match? @branch.if "^#if"))
((directive) @branch.else (#match? @branch.else "^#else"))
((directive) @branch.end (#match? @branch.end "^#endif"))

; Imports. One with no kind brings in a whole module.
(import_declaration) @import
(import_declaration ["struct" "class" "enum" "protocol" "func" "var" "let" "typealias"] (identifier) @import.item @import.name)
(import_declaration "import" . (identifier) @import.all)
(import_declaration (modifiers) @import.detail)

; when: codable Codable
; A property's name is its key.
((class_declaration (inheritance_specifier) @_base body: (_ (property_declaration) @named)) (#match? @_base "[Cc]odable$"))
