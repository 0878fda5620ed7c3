(field_definition property: (_) @name) @definition.variable
(field_definition property: (private_property_identifier)) @visibility.private
