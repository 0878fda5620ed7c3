(comment) @comment
; The compiler reads these, and cgo reads the one above its import.
((comment) @keep @verbatim (#match? @keep "^//(go:(build|embed|linkname|no\\w+)|export )"))
((comment) @keep . (import_declaration (import_spec) @_cgo) (#eq? @_cgo "\"C\""))
";" @ignore
"," @trailing
[(int_literal) (float_literal) (imaginary_literal)] @number
(interpreted_string_literal) @string
(raw_string_literal) @string @string.raw
(rune_literal) @verbatim

; Nesting.
[(binary_expression) (unary_expression) (pointer_type) (channel_type) (function_type)] @group
(statement_list (_) @statement)
(field_declaration_list (_) @statement)
(interface_type (_) @statement)
(statement_list [(const_declaration (_) @statement) (var_declaration (var_spec_list (_) @statement))])
(if_statement initializer: (_) @statement)
(expression_switch_statement initializer: (_) @statement)
(for_clause initializer: (_) @statement)
(for_clause update: (_) @tuple)
[(parenthesized_expression) (parenthesized_type)] @parens
(parenthesized_expression [
  (call_expression) (selector_expression) (index_expression) (slice_expression) (type_assertion_expression)
  (composite_literal) (func_literal)
] @atom)
(function_declaration result: (_) @tuple)
(method_declaration result: (_) @tuple)
(method_elem result: (_) @tuple)
(func_literal result: (_) @tuple)
(function_type result: (_) @tuple)
(const_declaration ["(" ")"] @ignore)
(type_declaration ["(" ")"] @ignore)
(var_spec_list ["(" ")"] @ignore)

; What `gofmt -s` removes.
((composite_literal
  type: [(slice_type element: (_) @_type) (array_type element: (_) @_type) (implicit_length_array_type element: (_) @_type) (map_type value: (_) @_type)]
  body: (literal_value [
    (literal_element (composite_literal type: (_) @ignore))
    (keyed_element value: (literal_element (composite_literal type: (_) @ignore)))
  ]))
  (#eq? @_type @ignore))
((composite_literal
  type: (_ (pointer_type (_) @_type) .)
  body: (literal_value [
    (literal_element (unary_expression "&" @ignore (composite_literal type: (_) @ignore @_inner)) @atom)
    (keyed_element value: (literal_element (unary_expression "&" @ignore (composite_literal type: (_) @ignore @_inner)) @atom))
  ]))
  (#eq? @_type @_inner))
((composite_literal
  type: (map_type key: (_) @_type)
  body: (literal_value (keyed_element key: (literal_element (composite_literal type: (_) @ignore)))))
  (#eq? @_type @ignore))
((slice_expression operand: (identifier) @_sliced !capacity
  end: (call_expression function: (_) @_len arguments: (argument_list . (identifier) @_measured .)) @ignore)
  (#eq? @_len "len") (#eq? @_sliced @_measured))
((range_clause left: (_) @ignore ["=" ":="] @ignore @_sign) @_clause (#match? @_clause "^_(\\s*,\\s*_)?\\s*:?="))
((range_clause left: (expression_list "," @ignore (identifier) @ignore @_blank)) (#eq? @_blank "_"))

; Names. A key is a field unless the literal is plainly a map or a slice.
[(identifier) (type_identifier)] @reference
(package_identifier) @global
(field_identifier) @label
(package_clause (package_identifier) @label)
(selector_expression field: (_) @member)
(qualified_type name: (_) @member)
(composite_literal type: [(type_identifier) (qualified_type) (generic_type) (struct_type)] @key.of
  body: (literal_value (keyed_element key: (literal_element (identifier) @key))))
(literal_element (literal_value (keyed_element key: (literal_element (identifier) @key))))
(parameter_declaration name: (_) @typed type: (_) @typed.as)
(var_spec name: (_) @typed type: (_) @typed.as)
(short_var_declaration left: (expression_list . (identifier) @typed .)
  right: (expression_list . [(composite_literal type: (_) @typed.as) (unary_expression (composite_literal type: (_) @typed.as))] .))

; Scopes.
[(function_declaration) (method_declaration) (func_literal) (function_type) (method_elem)] @scope.function
[
  (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)
  (expression_case) (type_case) (default_case) (communication_case)
] @scope
; A function's body is no scope of its own, since `:=` there reuses a parameter or a result.
[(statement_list (block) @scope) (labeled_statement (block) @scope) (if_statement (block) @scope) (for_statement (block) @scope)]
(type_spec) @scope.members
[(short_var_declaration) (var_spec) (const_spec) (range_clause) (receive_statement)] @declaration
(method_declaration receiver: (parameter_list (parameter_declaration name: (_) @receiver)))
(method_declaration receiver: (parameter_list (parameter_declaration type: [
  (generic_type type_arguments: (_) @parameter.type) (pointer_type (generic_type type_arguments: (_) @parameter.type))
])))
(type_parameter_declaration name: (_) @parameter.type)
(_ parameters: (parameter_list (_ name: (_) @parameter.positional)))
(_ result: (parameter_list (parameter_declaration name: (_) @local.optional)))
(short_var_declaration left: (_) @local)
(var_spec name: (identifier) @local)
(const_spec name: (identifier) @local)
(range_clause left: (_) @local ":=")
(receive_statement left: (_) @local ":=")
(type_switch_statement alias: (_) @local value: (_) @outside)
; The value sees the initializer but not the alias. One scope cannot say that, so here names count.
(type_switch_statement initializer: (_) alias: (_) value: (_) @reflection)

; Definitions.
(function_declaration body: (_) @body)
(method_declaration body: (_) @body)
(func_literal body: (_) @body)
(field_declaration_list) @body
(const_spec value: (_) @body)
(var_spec value: (_) @body)
(const_declaration (const_spec) @held) @holder
(var_declaration [(var_spec) (var_spec_list)] @held) @holder
(type_declaration [(type_spec) (type_alias)] @held) @holder
(const_declaration (const_spec) @item) @sequence
(const_spec type: (_) @item.value)
(const_spec value: (_) @item.value)
(iota) @item.counter

; Imports.
(import_declaration) @import
(import_spec !name path: (_) @import.name) @import.item @import.package
(import_spec name: (package_identifier) @import.alias path: (_) @import.name) @import.item
(import_spec name: [(dot) (blank_identifier)]) @import.all

; when: utput:
; What an example must print is its assertion.
((function_declaration name: (_) @_name body: (block (comment) @keep @verbatim))
  (#match? @_name "^Example") (#match? @keep "^//\\s*(Unordered o|O)utput:"))
((function_declaration name: (_) @_name body: (block (comment) @_output (comment) @keep @verbatim))
  (#match? @_name "^Example") (#match? @_output "^//\\s*(Unordered o|O)utput:"))
