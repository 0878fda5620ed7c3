; allows: named-arguments constructors overloads shared-names
; base: * = productArity productElement productElementName productElementNames productIterator productPrefix canEqual
; base: * = tupled curried getClass isInstanceOf asInstanceOf eq ne synchronized

[
  (function_definition name: (_) @name . (type_parameters)? . parameters: (parameters) @parameters)
  (function_declaration name: (_) @name . (type_parameters)? . parameters: (parameters) @parameters)
]
(class_definition name: (_) @name class_parameters: (_) @parameters)
[(parameter name: (_) @parameter) (class_parameter name: (_) @parameter)]
(repeated_parameter_type) @parameter.rest
; Several lists may be quoted as one, and an override takes its defaults from what it overrides.
(_ name: (_) @name (parameters) (parameters) @opaque)
((_ name: (_) @name (parameters) @opaque) (#match? @opaque "^\\(\\s*(implicit|using)\\b"))
((function_definition (modifiers) @opaque name: (_) @name) (#match? @opaque "\\boverride\\b"))
(class_definition name: (_) @name (class_parameters) (class_parameters) @opaque)
((class_definition name: (_) @name (class_parameters) @opaque) (#match? @opaque "^\\(\\s*(implicit|using)\\b"))
; A companion's `apply` is called by the class's name.
((object_definition name: (_) @name) @opaque (#match? @opaque "\\bapply\\b|^[^\\n]* extends "))
(extension_definition (function_definition name: (_) @name @opaque))

(extends_clause type: (_) @base)
(val_definition pattern: (identifier) @name value: (_) @value)
(block (val_definition pattern: (identifier) @data))

; when: extension
(extension_definition parameters: (parameters (parameter type: (_) @receiver)) (function_definition name: (_) @name))
