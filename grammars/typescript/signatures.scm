[
  (function_signature name: (_) @name parameters: (_) @parameters)
  (method_signature name: (_) @name parameters: (_) @parameters)
  (abstract_method_signature name: (_) @name parameters: (_) @parameters)
  (public_field_definition !type name: (_) @name value: (arrow_function parameters: (_) @parameters))
]
(formal_parameters (_ pattern: [(identifier) @parameter (this) @parameter (rest_pattern (identifier) @parameter)]))
(optional_parameter) @parameter.optional

; Callers see the declared type, and not the function that is given to it.
(variable_declarator name: (_) @name type: (_) @opaque)
(class_body (decorator) @opaque . (method_definition name: (_) @name))

(extends_clause value: (_) @base)
(extends_type_clause type: (_) @base)
; Only a plain object type shows all of its members.
(type_alias_declaration value: (_) @open (#not-match? @open "^\\{"))
(type_alias_declaration value: [(intersection_type) (union_type) (conditional_type) (lookup_type) (array_type)] @open)
(index_signature) @open

(public_field_definition "readonly" name: (_) @name value: (_) @value)
(enum_assignment name: (_) @name value: (_) @value)
(public_field_definition name: (_) @data value: [(number) (string) (true) (false) (array)])
(public_field_definition name: (_) @data type: (type_annotation [(predefined_type) (array_type)]))
(property_signature name: (_) @data type: (type_annotation [(predefined_type) (array_type)]))
