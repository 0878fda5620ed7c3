(container_field) @definition.variable @visibility.public
(enum_declaration (container_field) @role.variant)
(variable_declaration (error_set_declaration (identifier) @name @definition.variant @visibility.public))
(comptime_declaration "comptime" @name) @definition.block
((test_declaration "test" @name . (block)) @definition.test @role.test)
