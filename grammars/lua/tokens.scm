(comment) @comment
(empty_statement) @ignore
(return_statement ";" @ignore)
(table_constructor ["," ";"] @ignore)
(field) @statement
(number) @number
(string) @string
((string) @verbatim (#match? @verbatim "\\\\[\\r\\n]"))

; Nesting. Brackets round a call keep only its first result, so they count.
[(binary_expression) (unary_expression)] @group
(parenthesized_expression) @parens
(parenthesized_expression [(dot_index_expression) (bracket_index_expression) (table_constructor)] @atom)
(arguments) @tuple
(chunk (_) @statement)
(block (_) @statement)

; Names.
(identifier) @reference
((identifier) @self (#eq? @self "self"))
(dot_index_expression field: (_) @member)
(method_index_expression method: (_) @member)
(field . name: (identifier) @label . "=")
(attribute (identifier) @label)

; Scopes. What follows `until` sees the locals of its loop.
[(function_declaration) (function_definition)] @scope.function
[(do_statement) (for_statement) (while_statement) (repeat_statement)] @scope
(_ consequence: (block) @scope)
(else_statement body: (block) @scope)
[(variable_declaration) (for_generic_clause) (for_numeric_clause)] @declaration
(parameters) @parameter.positional
(function_declaration "local" name: (identifier) @local @outside)
(variable_declaration [(variable_list) @pattern (assignment_statement (variable_list) @pattern)])
(for_generic_clause (variable_list) @local)
(for_numeric_clause name: (_) @local)

; Definitions.
(function_declaration body: (_) @body)
(function_definition body: (_) @body)
((assignment_statement (expression_list) @body) (#not-match? @body "^function\\b"))
(if_statement consequence: (_) @held) @holder
(else_statement body: (_) @held) @holder

; Imports.
((chunk (variable_declaration (assignment_statement
  (variable_list . (identifier) @import.item @import.alias .)
  (expression_list . (function_call name: (identifier) @_require arguments: (arguments . (string) @import.name .)) .))) @import)
  (#eq? @_require "require"))
