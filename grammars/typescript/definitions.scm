(property_signature) @definition.variable
(method_signature) @definition.function
(index_signature) @definition.indexer @unnamed @role.override
(call_signature) @definition.call @unnamed @role.override
(construct_signature "new" @name) @definition.function @role.constructor

; when: enum
(enum_declaration body: (_) @descend)
(enum_body [(property_identifier) (string)] @name @definition.variant @visibility.public)
(enum_assignment) @definition.variant @visibility.public

; when: class
(abstract_method_signature) @definition.function
(public_field_definition) @definition.variable
(public_field_definition name: (private_property_identifier)) @visibility.private

; when: declare
(module name: (string) body: (_) @descend) @definition.namespace @visibility.public @members.public
(ambient_declaration "global" @name (statement_block) @descend) @definition.namespace @visibility.public @members.public
