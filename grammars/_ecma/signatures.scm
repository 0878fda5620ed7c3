; allows: constructors members
; base: * = prototype constructor name length toString valueOf hasOwnProperty call apply bind
; base: Error = message stack cause captureStackTrace

[
  (function_declaration name: (_) @name parameters: (_) @parameters)
  (generator_function_declaration name: (_) @name parameters: (_) @parameters)
  (method_definition name: (_) @name parameters: (_) @parameters)
]
(variable_declarator name: (identifier) @name value: [
  (arrow_function [parameters: (_) parameter: (_)] @parameters)
  (function_expression parameters: (_) @parameters)
])
(assignment_expression left: (member_expression property: (_) @name) right: [
  (arrow_function parameters: (_) @parameters)
  (function_expression parameters: (_) @parameters)
])
(formal_parameters) @parameters
(arrow_function parameter: (_) @parameter)

; A getter gives something else to call.
(method_definition ["get" "set"] @opaque name: (_) @name)

(lexical_declaration "const" (variable_declarator name: (identifier) @name value: (_) @value))
(export_statement "*" source: (_) @passed-on)

(statement_block (_ (variable_declarator name: (identifier) @data)))
(assignment_expression left: (member_expression property: (_) @data) right: [(number) (string) (true) (false) (array)])

; when: arguments
; It takes what the list does not name.
([(function_declaration name: (_) @name body: (_) @opaque) (method_definition name: (_) @name body: (_) @opaque)]
  (#match? @opaque "\\barguments\\b"))
([
  (variable_declarator name: (_) @name value: (function_expression) @opaque)
  (assignment_expression left: (member_expression property: (_) @name) right: (function_expression) @opaque)
] (#match? @opaque "\\barguments\\b"))

; when: @
(class_declaration (decorator) @opaque name: (_) @name)
(export_statement (decorator) @opaque declaration: (_ name: (_) @name))

; when: Object. this[ prototype[ Proxy
((call_expression) @open (#match? @open "^Object\\.(assign|definePropert\\w+)\\(this\\b"))
((call_expression function: (_) @_call arguments: (arguments . [(identifier) @open (member_expression object: (identifier) @open)]))
  (#match? @_call "^Object\\.(assign|definePropert\\w+|setPrototypeOf)$"))
(assignment_expression left: (subscript_expression object: (this) @open))
((subscript_expression object: (member_expression object: (identifier) @open property: (_) @_via)) (#eq? @_via "prototype"))
((new_expression constructor: (_) @open) (#eq? @open "Proxy"))
