[
  (field_declaration declarator: (_ name: (_) @name))
  (constant_declaration declarator: (_ name: (_) @name))
] @definition.variable
[(constructor_declaration) (compact_constructor_declaration)] @definition.function @role.constructor
(static_initializer "static" @name) @definition.initializer @visibility.private
(block) @definition.initializer @unnamed @visibility.private
(enum_constant) @definition.variant @visibility.public
(record_declaration parameters: (_ [
  (formal_parameter name: (_) @name)
  (spread_parameter (variable_declarator name: (_) @name))
] @definition.variable @visibility.public))
