(function_declaration) @definition.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: [
    (type_identifier) @owner
    (generic_type type: (_) @owner)
    (pointer_type [(type_identifier) @owner (generic_type type: (_) @owner)])
  ]))) @definition.function

(type_spec type: (struct_type) @body) @definition.struct
(type_spec type: (interface_type) @descend @body) @definition.interface
(type_spec type: (_) @_type (#not-match? @_type "^(struct|interface)\\b")) @definition.type
(type_alias) @definition.type
(method_elem) @definition.function

(const_spec (identifier) @name) @definition.constant
(var_spec (identifier) @name) @definition.variable

[(type_declaration) (const_declaration) (var_declaration) (var_spec_list)] @descend

((function_declaration name: (_) @_name parameters: (_) @_parameters) @ignore @role.test
  (#match? @_name "^(Benchmark|TestMain$)") (#match? @_parameters "testing\\."))

; when: init()
((function_declaration name: (_) @_name) @role.constructor (#eq? @_name "init"))
