(comment) @comment
((comment) @keep @verbatim (#match? @keep "^#!/"))
";" @ignore

; Quotes count, unless nothing between them could be expanded.
([(string) (raw_string)] @string @string.raw (#not-match? @string "[$`\\\\!]"))
([(string) (raw_string)] @verbatim (#match? @verbatim "[$`\\\\!]"))
[(ansi_c_string) (heredoc_body) (expansion) (regex) (extglob_pattern)] @verbatim
((word) @verbatim (#match? @verbatim "[\\\\ ]"))
(variable_name) @interpolation
(command_substitution (_) @interpolation)

; Nesting. White space ends a word, and a line ends a command.
[(word) (concatenation) (number) (variable_assignment) (file_redirect) (test_operator) (unary_expression)] @group
[
  (command) (declaration_command) (unset_command) (redirected_statement) (pipeline) (list) (test_command)
  (case_item) (subshell)
] @statement
(c_style_for_statement ";" @keep)

; Names. A function sees its caller's locals, so their names count.
(variable_name) @reference
(command_name (word) @reference)
(function_definition name: (word) @reference)

; Definitions.
(function_definition body: (_) @body)
(variable_assignment value: (_) @body)
(if_statement "then" @held) @holder
(else_clause . (_) @held) @holder
(elif_clause "then" @held) @holder
(case_statement "in" @held) @holder
(case_item ")" @held) @holder
(list ["&&" "||"] . (variable_assignment) @held) @holder
