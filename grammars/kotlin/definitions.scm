(secondary_constructor "constructor" @name) @definition.function @role.constructor
(anonymous_initializer "init" @name) @definition.initializer @visibility.private
(enum_entry (identifier) @name) @definition.variant
(property_declaration (multi_variable_declaration (variable_declaration . (identifier) @name))) @definition.variable

(class_declaration (primary_constructor (class_parameters) @descend))
(class_parameter ["val" "var"] . (identifier) @name) @definition.variable
