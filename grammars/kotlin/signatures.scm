; allows: named-arguments constructors overloads extensions shared-names members
; base: * = class java equals hashCode toString copy let apply also run takeIf to Companion serializer
; base: * = values valueOf entries name ordinal compareTo
; base: Closeable AutoCloseable Comparable Serializable = close use

(function_declaration name: (_) @name (function_value_parameters) @parameters)
(function_declaration [(user_type) (nullable_type)] @receiver "." name: (_) @name)
(property_declaration [(user_type) (nullable_type)] @receiver "." (variable_declaration . (identifier) @name))
(secondary_constructor "constructor" @name (function_value_parameters) @parameters)
(class_declaration name: (_) @name (primary_constructor (class_parameters) @parameters))
(function_value_parameters (parameter . (identifier) @parameter))
(class_parameter (identifier) @parameter)
((parameter_modifier) @parameter.rest (#eq? @parameter.rest "vararg"))
; A lambda may be written after the brackets.
([(parameter) (class_parameter)] @parameter.optional (#match? @parameter.optional "->"))
; An override takes its defaults from what it overrides.
((function_declaration (modifiers) @_marks (function_value_parameters (parameter) @parameter.optional))
  (#match? @_marks "\\b(override|actual)\\b"))
(class_declaration name: (_) @name (class_body (companion_object) @opaque) (#match? @opaque "\\binvoke\\b"))

(delegation_specifier) @base
(type_alias) @open
((class_declaration (modifiers) @open) (#match? @open "\\b(expect|actual)\\b"))

(property_declaration "val" (variable_declaration . (identifier) @name) "=" (_) @value)
(block (property_declaration (variable_declaration . (identifier) @data)))
