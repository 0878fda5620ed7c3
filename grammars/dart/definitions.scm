; A named constructor is `Type.name`, and the plain one `Type.Type`.
([
  (declaration [
    (constructor_signature (identifier) @name . (formal_parameter_list))
    (constant_constructor_signature (identifier) @name . (formal_parameter_list))
    (factory_constructor_signature (identifier) @name . (formal_parameter_list))
    (redirecting_factory_constructor_signature (identifier) @name . (formal_parameter_list))
  ])
  (method_signature [
    (constructor_signature (identifier) @name . (formal_parameter_list))
    (factory_constructor_signature (identifier) @name . (formal_parameter_list))
  ])
] @definition.function @role.constructor)
([
  (declaration (operator_signature "operator" @words _ @words . (formal_parameter_list)))
  (method_signature (operator_signature "operator" @words _ @words . (formal_parameter_list)))
] @definition.function @role.override)

(declaration [(initialized_identifier_list) (static_final_declaration_list)]) @descend
(enum_constant) @definition.variant
(extension_declaration !name class: (_) @name body: (_) @descend) @scope @visibility.private
(representation_declaration) @definition.variable
(extension_type_declaration) @descend
