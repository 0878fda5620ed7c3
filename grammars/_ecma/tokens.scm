(comment) @comment
";" @ignore
"," @trailing
(number) @number.float

; Strings. A tag sees a template as it is written.
[(string) (template_string)] @string
((call_expression function: (_) @_tag arguments: (template_string) @verbatim) (#not-match? @_tag "\\.each$"))
; Prettier lines up the columns of a table of test cases.
((call_expression function: (_) @_tag arguments: (template_string) @markup) (#match? @_tag "\\.each$"))
(template_substitution) @interpolation
(regex_pattern) @verbatim
(pair key: (string) @string.key)
(pair_pattern key: (string) @string.key)
(method_definition name: (string) @string.key)

; Nesting.
[
  (binary_expression) (unary_expression) (update_expression) (ternary_expression) (assignment_expression)
  (augmented_assignment_expression) (sequence_expression) (await_expression) (yield_expression) (arrow_function)
  (new_expression)
] @group
(statement) @statement
(class_body (_) @statement)
(for_statement initializer: (_) @statement)
(for_statement condition: (_) @tuple)
(parenthesized_expression) @parens
(parenthesized_expression [
  (call_expression) (member_expression) (subscript_expression) (object) (array) (function_expression)
  (generator_function) (class) (regex)
] @atom)
(arrow_function parameter: (_) @tuple)
(arrow_function parameters: (_) @tuple)
; `() => {}` is not `() => ({})`.
(arrow_function body: (statement_block "{" . (comment)* . "}") @group)
((new_expression arguments: (_) @ignore) (#match? @ignore "^\\(\\s*\\)$"))
; `a && (b && c)` is `a && b && c`.
((binary_expression left: [(binary_expression operator: _ @_inner) @atom (parenthesized_expression (binary_expression operator: _ @_inner) @atom)] operator: ["&&" "||" "??"] @_outer)
  (#eq? @_inner @_outer))
((binary_expression operator: ["&&" "||" "??"] @_outer right: (parenthesized_expression (binary_expression operator: _ @_inner) @atom))
  (#eq? @_inner @_outer))

; Names.
[(identifier) (undefined)] @reference
[(shorthand_property_identifier) (shorthand_property_identifier_pattern)] @shorthand
[(property_identifier) (private_property_identifier)] @label
(member_expression property: (_) @member)
[(this) (super)] @self

; Scopes.
[
  (function_declaration) (generator_function_declaration) (function_expression) (generator_function) (arrow_function)
  (method_definition)
] @scope.function
[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)] @scope
(function_declaration name: (_) @local @outside)
(formal_parameters) @parameter.positional
(arrow_function parameter: (_) @parameter.positional)
(lexical_declaration (variable_declarator name: (_) @local))
(variable_declaration (variable_declarator name: (_) @local.hoisted))
(for_in_statement kind: ["let" "const"] left: (_) @local)
(for_in_statement kind: "var" left: (_) @local.hoisted)
(catch_clause parameter: (_) @local)
(assignment_pattern right: (_) @value)
(object_assignment_pattern right: (_) @value)
[(computed_property_name) (decorator)] @value
; A callback's parameters are its own affair, wherever it is.
(arguments [
  (arrow_function [parameter: (_) parameters: (_)] @local)
  (function_expression parameters: (_) @local)
])

; Definitions.
(function_declaration body: (_) @body)
(generator_function_declaration body: (_) @body)
(function_expression body: (_) @body)
(generator_function body: (_) @body)
(arrow_function body: (_) @body)
(method_definition body: (_) @body)
(class_body) @body
(variable_declarator value: (_) @body)
[(arrow_function) (function_expression) (generator_function) (class)] @keep
(lexical_declaration (variable_declarator) @held) @holder
(variable_declaration (variable_declarator) @held) @holder
(export_statement declaration: (_) @held) @holder
(program (expression_statement) @amendment)

; Imports. One that names nothing is not captured, so it stays where it is.
(import_statement source: (_) @import.path) @import @import.group
(import_clause (identifier) @import.item @import.alias @import.default)
(namespace_import (identifier) @import.alias) @import.item
(import_specifier name: (_) @import.name alias: (_)? @import.alias) @import.item
(import_attribute) @import.detail

; when: ?.
; Brackets end an optional chain.
((member_expression object: (parenthesized_expression [(member_expression) (call_expression) (subscript_expression)]) @keep) (#match? @keep "\\?\\."))
((subscript_expression object: (parenthesized_expression [(member_expression) (call_expression) (subscript_expression)]) @keep) (#match? @keep "\\?\\."))
((call_expression function: (parenthesized_expression [(member_expression) (call_expression) (subscript_expression)]) @keep) (#match? @keep "\\?\\."))

; when: require(
((program (_ (variable_declarator
  name: [
    (identifier) @import.item @import.alias
    (object_pattern [
      (shorthand_property_identifier_pattern) @import.item @import.name
      (pair_pattern key: (_) @import.name value: (identifier) @import.alias) @import.item
    ])
  ] @_names
  value: (call_expression function: (identifier) @_require arguments: (arguments . (string) @import.path .))) @import.group) @import)
  (#match? @import "^(?:const|let|var)\\b[^=]*=\\s*require\\([^()]*\\)[\\s;]*(?:/[/*].*)?$")
  (#eq? @_require "require") (#match? @_names "^(?:[\\w$]+|\\{[\\w$\\s,:]*\\})$")
  (#not-match? @import "^[^={]*,"))
((program (_ (variable_declarator
  name: (identifier) @import.item @import.alias
  value: (member_expression
    object: (call_expression function: (identifier) @_require arguments: (arguments . (string) @import.path .))
    property: (_) @import.name)) @import.group) @import)
  (#eq? @_require "require") (#match? @import "^(?:const|let|var)\\b[^=,]*=[^=,]*$"))

; when: eval(
((call_expression function: (identifier) @_name) @reflection (#eq? @_name "eval"))
