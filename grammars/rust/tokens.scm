[(line_comment) (block_comment)] @comment
"," @trailing
[(integer_literal) (float_literal)] @number
(string_literal) @string @string.trims
(raw_string_literal) @string @string.raw
(char_literal) @verbatim

; Attributes. Only the names in a `derive` are kept, so that two can be merged.
(attribute_item) @attribute
([(attribute_item (attribute (identifier) @_name)) (inner_attribute_item (attribute (identifier) @_name))] @ignore
  (#any-of? @_name "allow" "warn" "deny" "forbid" "expect" "doc"))
((attribute_item) @ignore (#match? @ignore "^#\\[(rustfmt::|clippy::|cfg_attr\\(\\s*\\w+,\\s*(allow|doc)\\()"))
((attribute_item "#" @ignore "[" @ignore (attribute (identifier) @_name @ignore (token_tree "(" @ignore ")" @ignore)) "]" @ignore)
  (#eq? @_name "derive"))
((attribute (identifier) @_name (token_tree "," @ignore)) (#eq? @_name "derive"))

; Nesting.
[
  (binary_expression) (unary_expression) (reference_expression) (type_cast_expression) (range_expression)
  (assignment_expression) (compound_assignment_expr) (closure_expression) (return_expression) (break_expression)
] @group
(parenthesized_expression) @parens
(parenthesized_expression [
  (call_expression) (index_expression) (try_expression) (await_expression) (macro_invocation) (tuple_expression)
  (array_expression) (struct_expression) (scoped_identifier) (field_expression) (unit_expression)
  (if_expression) (match_expression) (block) (unsafe_block) (async_block)
] @atom)
; `(a.f)()` calls a field, and `a.f()` a method.
(call_expression function: (parenthesized_expression (field_expression)) @keep)
(tuple_pattern "(" @echo ",")
(tuple_type "(" @echo ",")
(token_repetition_pattern "," @keep)
(token_repetition "," @keep)

; What rustfmt adds and removes.
(match_arm "," @ignore)
(match_arm) @statement
(match_arm value: (block "{" @ignore "}" @ignore))
(match_arm value: (block . (expression_statement (block "{" @ignore "}" @ignore)) .))
(closure_expression body: (block "{" @ignore "}" @ignore))
(closure_parameters "," @ignore . "|")
(or_pattern . "|" @ignore)
(where_clause "," @ignore .)
(expression_statement [(return_expression) (break_expression) (continue_expression)] ";" @ignore)
(block (empty_statement) @ignore)
(visibility_modifier "in" @ignore)
((extern_modifier (string_literal) @ignore) (#eq? @ignore "\"C\""))
(macro_definition ";" @ignore)

; Macros. Arguments that are code are read as code, and the patterns on `token_tree` serve for the rest.
(macro_invocation (token_tree . "(") @embedded.arguments)
(macro_invocation (token_tree . ["[" "{"]) @embedded.expression)
(macro_rule right: (token_tree . "{") @embedded.expression)
(token_tree [(string_literal) (raw_string_literal)] @string.names)
(token_tree "where" "," @ignore . (token_tree . "{"))
(token_tree ["." "::"] . (identifier) @member)
(token_tree (identifier) @label . ":")
((macro_invocation macro: (identifier) @_name) @reflection (#eq? @_name "stringify"))

; Names.
[(identifier) (type_identifier)] @reference
(lifetime) @reference
(field_identifier) @label
(shorthand_field_identifier) @shorthand
(shorthand_field_initializer (identifier) @shorthand)
(self) @self
([(identifier) (type_identifier)] @self.type (#eq? @self.type "Self"))
(field_expression field: (field_identifier) @member)
(scoped_identifier name: (_) @member)
(scoped_type_identifier name: (_) @member)
(macro_invocation macro: (identifier) @global)
((scoped_identifier path: (identifier) @global) (#match? @global "^[a-z]"))
[(crate) (super)] @global
(scoped_type_identifier path: (identifier) @global (#match? @global "^[a-z]"))
(struct_expression name: (_) @key.of
  body: (field_initializer_list [(field_initializer field: (field_identifier) @key) (shorthand_field_initializer (identifier) @key)]))
(struct_pattern type: (_) @key.of (field_pattern name: (_) @key))
(parameter pattern: (identifier) @typed type: (_) @typed.as)
(let_declaration pattern: (identifier) @typed type: (_) @typed.as)

; Scopes.
[(function_item) (function_signature_item) (closure_expression)] @scope.function
[(block) (match_arm) (if_expression) (while_expression) (for_expression)] @scope
[(impl_item) (trait_item) (struct_item) (enum_item) (union_item) (type_item)] @scope.members
[(let_declaration) (let_condition)] @declaration
(function_item name: (_) @global)
(if_expression alternative: (_) @outside)
(for_expression pattern: (_) @pattern value: (_) @outside)
(let_declaration pattern: (_) @pattern)
(let_condition pattern: (_) @pattern)
(match_pattern . (_) @pattern)
(parameters (parameter pattern: (_) @parameter))
(closure_parameters) @pattern
(parameter type: (_) @value)
(tuple_struct_pattern type: (_) @value)
(struct_pattern type: (_) @value)
(type_parameter name: (_) @parameter.type)
(const_parameter name: (_) @parameter.type)
(type_parameters (lifetime_parameter name: (_) @parameter.type))

; Definitions.
(source_file) @overloads
(function_item body: (_) @body)
[(field_declaration_list) (enum_variant_list)] @body
(trait_item body: (_) @body)
(mod_item body: (_) @body)
(const_item value: (_) @body)
(static_item value: (_) @body)
(macro_rule right: (_) @body)
(impl_item body: (_) @held) @holder
(impl_item trait: (_)) @keep
(foreign_mod_item body: (_) @held) @holder
(macro_invocation (token_tree . "{") @held) @holder
(enum_variant_list (enum_variant) @item) @sequence
(enum_variant value: (_) @item.value)

; Imports.
[(use_declaration) (extern_crate_declaration)] @import
(use_declaration (visibility_modifier) @import.detail)
(extern_crate_declaration (visibility_modifier) @import.detail)
(scoped_use_list path: (_) @import.path) @import.group
(use_declaration argument: [(identifier) (scoped_identifier)] @import.item @import.name)
(use_list [(identifier) (scoped_identifier)] @import.item @import.name)
(use_list (self) @import.item)
(use_as_clause path: [(self) (identifier) @import.name (scoped_identifier) @import.name (crate) @import.name (super) @import.name]
  alias: (_) @import.alias (#not-eq? @import.alias "_")) @import.item
((use_as_clause alias: (_) @_alias) @import.all (#eq? @_alias "_"))
(use_wildcard) @import.all
(extern_crate_declaration name: (_) @import.name alias: (_)? @import.alias) @import.item

; when: erialize
; The names of fields and variants are keys.
((attribute_item) @_derive . [(attribute_item) (line_comment)]* . [(struct_item body: (_) @named) (enum_item body: (_) @named)]
  (#match? @_derive "\\b(S|Des)erialize\\b"))
