; allows: constructors extensions shared-names members
; base: * = new hashCode runtimeType toString noSuchMethod values index name
; base: Exception Comparable = compareTo

(function_signature name: (_) @name (formal_parameter_list) @parameters)
[
  (constructor_signature (identifier) @name . (formal_parameter_list) @parameters)
  (constant_constructor_signature (identifier) @name . (formal_parameter_list) @parameters)
  (factory_constructor_signature (identifier) @name . (formal_parameter_list) @parameters)
]
(formal_parameter_list) @parameters
(optional_formal_parameters) @group
(formal_parameter [(identifier) @parameter (constructor_param (identifier) @parameter) (super_formal_parameter (identifier) @parameter)])
(optional_formal_parameters (formal_parameter) @parameter.optional)
"required" @parameter.required
(optional_formal_parameters "{" (formal_parameter) @parameter.keyword)

[(superclass (type_identifier) @base) (mixins (type_identifier) @base) (interfaces (type_identifier) @base)]
(mixin_declaration "on" @open)
(type_alias) @open

(static_final_declaration . (identifier) @name . (_) @value .)
(library_export (configurable_uri (uri (string_literal) @passed-on)))
(initialized_variable_definition name: (_) @data)

; when: extension
(extension_declaration class: (type_identifier) @receiver body: (_ (method_signature (_ name: (_) @name))))
