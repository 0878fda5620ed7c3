; allows: named-arguments constructors shared-names members
; base: * = class cases from tryFrom name value
; base: Countable IteratorAggregate JsonSerializable Stringable = count getIterator jsonSerialize
; base: ArrayAccess = offsetExists offsetGet offsetSet offsetUnset

[
  (function_definition name: (_) @name parameters: (_) @parameters)
  (method_declaration name: (_) @name parameters: (_) @parameters)
]
(formal_parameters (_ name: [(variable_name (name) @parameter) (by_ref (variable_name (name) @parameter))]))
((method_declaration name: (_) @name @not-constructor) (#eq? @name "__destruct"))

(namespace_definition name: (_) @namespace body: (_) @namespace.body)
(namespace_definition !body name: (_) @namespace)

[(base_clause (_) @base) (class_interface_clause (_) @base) (use_declaration [(name) (qualified_name)] @base)]
((method_declaration name: (_) @open) (#any-of? @open "__call" "__callStatic" "__get"))

(const_element . (name) @name . (_) @value)
(enum_case name: (_) @name value: (_) @value)
(variable_name (name) @data)

; when: define
((function_call_expression function: (_) @_call arguments: (arguments . (argument) @name . (argument) @value))
  (#match? @_call "^\\\\?define$"))

; when: func_get_arg
((_ name: (name) @name body: (compound_statement) @opaque) (#match? @opaque "\\bfunc_get_args?\\b"))
