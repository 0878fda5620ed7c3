(comment) @comment
(initializer_list "," @trailing)
(enumerator_list "," @trailing)
[(string_literal) (char_literal) (system_lib_string) (number_literal)] @verbatim
(preproc_arg) @unparsed
((preproc_call directive: (_) @_directive argument: (_) @_text) @ignore
  (#match? @_directive "pragma") (#match? @_text "^((GCC|clang) diagnostic|warning|(end)?region|mark)\\b"))

; Nesting. A directive ends with its line, and `#define F (x)` has no parameter.
[
  (binary_expression) (unary_expression) (update_expression) (conditional_expression) (assignment_expression)
  (cast_expression) (pointer_expression) (comma_expression) (sizeof_expression)
] @group
(parenthesized_expression) @parens
(parenthesized_expression [(call_expression) (field_expression) (subscript_expression)] @atom)
[(preproc_def) (preproc_function_def) (preproc_call)] @statement
(preproc_if condition: (_) @statement)
(preproc_elif condition: (_) @statement)
(preproc_params) @tuple

; Names.
[(identifier) (type_identifier)] @reference
(field_identifier) @label
(field_expression field: (field_identifier) @member)
(field_designator (field_identifier) @key)
(function_declarator declarator: (identifier) @global)
(struct_specifier name: (type_identifier) @global)
(parameter_declaration type: (_) @typed.as declarator: [(identifier) @typed (pointer_declarator declarator: (identifier) @typed)])

; Scopes.
(function_definition) @scope.function
(declaration declarator: (function_declarator parameters: (_) @scope.function))
[(compound_statement) (for_statement)] @scope
(parameter_declaration declarator: (_) @parameter.positional)
((declaration declarator: (_) @local @declaration) @_declaration (#not-match? @_declaration "^extern\\b"))
(init_declarator value: (_) @value)
(array_declarator size: (_) @value)
(parameter_list) @value

; Definitions.
(translation_unit) @overloads
(function_definition body: (_) @body)
[(field_declaration_list) (enumerator_list) (preproc_arg)] @body
(init_declarator value: (_) @body)
(enumerator_list) @sequence
(enumerator) @item
(enumerator value: (_) @item.value)
(declaration declarator: (_) @held) @holder
(field_declaration declarator: (_) @held) @holder
(preproc_if condition: (_) . (_) @held) @holder
(preproc_elif condition: (_) . (_) @held) @holder
(preproc_else . (_) @held) @holder
; An include guard says nothing about what it holds.
((preproc_ifdef name: (_) @_name . (_) @held) @holder (#not-match? @_name "_H(PP)?_*$|_INCLUDED_*$|_h$"))
