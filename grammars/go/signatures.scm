; allows: shared-names members
; base: error = Error
; base: Mutex RWMutex = Lock TryLock Unlock RLock TryRLock RUnlock RLocker

[
  (function_declaration name: (_) @name parameters: (_) @parameters)
  (method_declaration name: (_) @name parameters: (_) @parameters)
  (method_elem name: (_) @name parameters: (_) @parameters)
]
(parameter_list) @parameters
(parameter_declaration (identifier) @parameter) @group
(variadic_parameter_declaration name: (_) @parameter)

(field_declaration !name type: (_) @base)
(interface_type (type_elem) @base)
(type_alias) @open
(type_spec type: [(type_identifier) (qualified_type) (generic_type)] @base (#not-match? @base "^(u?int\\d*|string|bool|byte|rune|float\\d+)$"))

(const_spec . name: (_) @name value: (expression_list . (_) @value .))

(short_var_declaration left: (expression_list (identifier) @data))
((field_declaration name: (_) @data type: (_) @_type) (#match? @_type "^(u?int\\d*|string|bool|byte|rune|float\\d+)$|^(\\[|\\*|map\\[)"))
