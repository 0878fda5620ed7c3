; allows: named-arguments overloads shared-names

[
  (function_definition name: (_) @name . (type_parameters)? . parameters: (parameters) @parameters)
  (function_declaration name: (_) @name . (type_parameters)? . parameters: (parameters) @parameters)
]
(parameter name: (_) @parameter)
(repeated_parameter_type) @parameter.rest
; Several lists may be quoted as one, and an override takes its defaults from what it overrides.
(_ name: (_) @name (parameters) (parameters) @opaque)
((_ name: (_) @name (parameters) @opaque) (#match? @opaque "^\\(\\s*(implicit|using)\\b"))
((function_definition (modifiers) @opaque name: (_) @name) (#match? @opaque "\\boverride\\b"))
(extension_definition (function_definition name: (_) @name @opaque))

(extends_clause type: (_) @base)
(val_definition pattern: (identifier) @name value: (_) @value)
(block (val_definition pattern: (identifier) @data))
