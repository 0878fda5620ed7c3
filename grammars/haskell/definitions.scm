[(data_type constructors: (_) @descend) (newtype) @descend]
(data_constructor constructor: [
  (prefix name: (_) @name)
  (record name: (_) @name)
  (infix operator: (_) @name)
]) @definition.variant
(gadt_constructor [name: (_) @name names: (binding_list (_) @name)]) @definition.variant
(newtype_constructor name: (_) @name) @definition.variant
(data_constructor constructor: (record fields: (_) @descend))
(newtype_constructor field: (record) @descend)
(field (field_name) @name) @definition.variable

(bind pattern: (tuple (variable) @name)) @definition.function
(fixity operator: [(operator) @name (constructor_operator) @name (infix_id (_) @name)]) @definition.function
(kind_signature) @definition.type

; when: instance
; An instance belongs to the last of its types.
[
  (instance name: (_) @interface patterns: (type_patterns (_) @owner .))
  (deriving_instance name: (_) @interface patterns: (type_patterns (_) @owner .))
] @definition.impl
(instance declarations: (_) @descend)
(type_instance) @definition.type
(data_instance) @descend
