[(function_definition) (function_declaration)] @definition.function
[(val_declaration (identifier) @name) (var_declaration (identifier) @name)] @definition.variable
(var_definition pattern: [(identifiers (_) @name) (tuple_pattern (identifier) @name)]) @definition.variable
(class_definition class_parameters: (_) @descend)
(class_parameter) @definition.variable

; when: enum
(enum_case_definitions [(simple_enum_case) (full_enum_case)] @definition.variant)

; when: given
(given_definition !name return_type: (_) @interface) @definition.impl

; when: extension
(extension_definition) @definition.extension @unnamed
