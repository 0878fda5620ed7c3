; allows: overloads includes

(function_declarator declarator: (_) @name parameters: (_) @parameters (#not-match? @name "^\\("))
(preproc_function_def name: (_) @name parameters: (_) @parameters)
(parameter_list) @parameters
(preproc_params (identifier) @parameter)
(parameter_declaration declarator: [
  (identifier) @parameter
  (_ (identifier) @parameter)
  (_ (_ (identifier) @parameter))
])

(preproc_def name: (_) @name value: (_) @value)
(enumerator name: (_) @name value: (_) @value)
((declaration (type_qualifier) @_const declarator: (init_declarator declarator: [(identifier) @name (_ (identifier) @name)] value: (_) @value))
  (#match? @_const "^const"))

(compound_statement (declaration declarator: [(identifier) @data (init_declarator declarator: (identifier) @data)]))
(field_declaration type: (primitive_type) declarator: (field_identifier) @data)
