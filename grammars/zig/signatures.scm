; A generic type is a function, and is called by its name.
; allows: constructors

(function_declaration name: (_) @name (parameters) @parameters)
(parameters) @parameters
(parameter name: (_) @parameter)
; Whatever its name, a member's first parameter may be the receiver.
(struct_declaration (function_declaration (parameters . (parameter) @parameter.receiver @parameter.optional)))
(enum_declaration (function_declaration (parameters . (parameter) @parameter.receiver @parameter.optional)))
(union_declaration (function_declaration (parameters . (parameter) @parameter.receiver @parameter.optional)))
; A file is a struct too.
(source_file (function_declaration (parameters . (parameter) @parameter.receiver @parameter.optional))
  (#match? @parameter.receiver ": *(\\*(const )?)?(@This\\(\\)|[A-Z]\\w*)$"))

(variable_declaration "const" @_keyword . (identifier) @name "=" . (_) @value . ";")
(block (variable_declaration ["const" "var"] . (identifier) @data))
