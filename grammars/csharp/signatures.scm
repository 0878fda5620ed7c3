; allows: named-arguments constructors overloads extensions shared-names members
; base: * = Equals GetHashCode ToString GetType ReferenceEquals MemberwiseClone HasFlag CompareTo Deconstruct Invoke
; base: IDisposable IAsyncDisposable IEquatable IComparable byte int long uint = Dispose DisposeAsync

[
  (method_declaration name: (_) @name parameters: (_) @parameters)
  (constructor_declaration name: (_) @name parameters: (_) @parameters)
  (class_declaration name: (_) @name (parameter_list) @parameters)
  (struct_declaration name: (_) @name (parameter_list) @parameters)
  (record_declaration name: (_) @name (parameter_list) @parameters)
]
(parameter name: (_) @parameter)
(parameter_list name: (_) @parameter @parameter.rest)
((parameter (modifier) @parameter.receiver) (#eq? @parameter.receiver "this"))
((method_declaration name: (_) @name parameters: (parameter_list (parameter (modifier) @_this type: (_) @receiver)))
  (#eq? @_this "this"))
((parameter (attribute_list) @parameter.optional) (#match? @parameter.optional "\\bOptional\\b"))
(destructor_declaration name: (_) @name @not-constructor)

(namespace_declaration name: (_) @namespace body: (_) @namespace.body)
(file_scoped_namespace_declaration name: (_) @namespace)

(base_list [(identifier) (qualified_name) (generic_name) (primary_constructor_base_type)] @base)

((field_declaration (modifier) @_const (variable_declaration (variable_declarator name: (_) @name "=" (_) @value)))
  (#any-of? @_const "const" "readonly"))
(enum_member_declaration name: (_) @name value: (_) @value)

(local_declaration_statement (variable_declaration (variable_declarator name: (_) @data)))
(variable_declaration type: (predefined_type) (variable_declarator name: (_) @data))

; when: partial
; A source generator may write the other part.
((_ (modifier) @open @opaque name: (_) @name) (#eq? @open "partial"))
