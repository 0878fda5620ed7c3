; A namespace is no part of a name. Functions are often declared under `if (!function_exists(…))`.
[(namespace_definition) (compound_statement) (if_statement) (else_clause) (else_if_clause) (colon_block)] @descend

(class_declaration body: (_) @descend) @definition.class
(interface_declaration body: (_) @descend) @definition.interface
(trait_declaration body: (_) @descend) @definition.trait
(enum_declaration body: (_) @descend) @definition.enum
[(function_definition) (method_declaration)] @definition.function
(const_declaration (const_element . (name) @name) @definition.constant.associated)
((expression_statement (function_call_expression function: (_) @_call arguments: (arguments . (argument [(string) (encapsed_string)] @name)))) @definition.constant
  (#match? @_call "^\\\\?define$") (#match? @name "^.\\w+.$"))

((method_declaration (visibility_modifier) @_level) @visibility.protected (#eq? @_level "protected"))
((method_declaration (visibility_modifier) @_level) @visibility.private (#eq? @_level "private"))

((method_declaration name: (_) @_name) @ignore (#match? @_name "^__"))
((method_declaration attributes: (_) @_marks) @ignore @role.override (#match? @_marks "[\\[,\\s\\\\]Override\\b"))

; when: const
((const_declaration (visibility_modifier) @_level (const_element) @visibility.protected) (#eq? @_level "protected"))
((const_declaration (visibility_modifier) @_level (const_element) @visibility.private) (#eq? @_level "private"))
