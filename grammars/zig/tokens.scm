(comment) @comment
"," @trailing
[(integer) (float)] @number
(string) @string
(character) @verbatim
(multiline_string) @verbatim @string.indented

; Nesting.
[(binary_expression) (unary_expression)] @group
(parenthesized_expression) @parens
(parenthesized_expression [(call_expression) (builtin_function) (index_expression)] @atom)
; The grammar gives `try` and `catch` the wrong precedence, so brackets beside them always count.
(try_expression (parenthesized_expression (binary_expression)) @keep)
(catch_expression (parenthesized_expression (binary_expression)) @keep)

; Names.
(identifier) @reference
((identifier) @self (#eq? @self "self"))
(field_expression member: (_) @member)
(container_field name: (identifier) @label)
(struct_initializer . (_) @key.of (initializer_list (assignment_expression left: (field_expression !object member: (_) @key))))
(function_declaration name: (_) @global)
(parameter name: (_) @typed type: (_) @typed.as)

; Scopes. No name may shadow another, so a capture can belong to the block round it.
[(function_declaration) (test_declaration)] @scope.function
(block) @scope
[(struct_declaration) (enum_declaration) (union_declaration)] @scope.members
(parameter name: (_) @parameter)
(variable_declaration ["const" "var"] . (identifier) @local)
(payload) @local

; Definitions.
(source_file) @self.implicit
(function_declaration body: (_) @body)
(variable_declaration "=" (_) @body)
(enum_declaration (container_field) @item) @sequence
(enum_declaration (container_field "=" (_) @item.value))

; Imports.
((source_file (variable_declaration . "const" . (identifier) @import.item @import.alias . [
  (builtin_function (builtin_identifier) @_import (arguments (string) @import.path))
  (field_expression object: (builtin_function (builtin_identifier) @_import (arguments (string) @import.path)) member: (_) @import.name)
] .) @import @import.group)
  (#eq? @_import "@import") (#not-match? @import "^pub\\b"))
