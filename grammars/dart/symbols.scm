(class_definition [name: (_) @name (mixin_application_class . (identifier) @name)]) @definition.class
(mixin_declaration (identifier) @name) @definition.trait
(enum_declaration) @definition.enum
[(extension_declaration) (extension_type_declaration)] @definition.type
[
  (class_definition body: (_) @descend) (mixin_declaration (class_body) @descend) (enum_declaration body: (_) @descend)
  (extension_declaration name: (_) body: (_) @descend) (extension_type_declaration body: (_) @descend)
]
(type_alias "typedef" . (type_identifier) @name . (type_parameters)? . "=") @definition.type
(type_alias (type_identifier) @name . (type_parameters)? . (formal_parameter_list)) @definition.type

[(function_signature) (getter_signature) (setter_signature)] @definition.function
; The grammar puts a method's body after it, not in it. One without a body is a `declaration`.
((method_signature [(function_signature name: (_) @name) (getter_signature name: (_) @name) (setter_signature name: (_) @name)])
  @definition.function . (function_body) @body)
(declaration [(function_signature name: (_) @name) (getter_signature name: (_) @name) (setter_signature name: (_) @name)]) @definition.function

(static_final_declaration_list (static_final_declaration . (identifier) @name) @definition.constant)
(initialized_identifier_list (initialized_identifier . (identifier) @name) @definition.variable)
(import_or_export (library_export (combinator "show" (identifier) @listed.public)))

((annotation name: (_) @_mark) @ignore @role.override (#eq? @_mark "override"))
((annotation name: (_) @_mark) @visibility.protected (#eq? @_mark "protected"))
((annotation name: (_) @_mark) @visibility.internal (#eq? @_mark "internal"))
([(class_definition (annotation) @_mark) (mixin_declaration (annotation) @_mark) (extension_declaration (annotation) @_mark)]
  @visibility.internal (#eq? @_mark "@internal"))

; when: static
(declaration (const_builtin) (static_final_declaration_list (static_final_declaration . (identifier) @name) @definition.constant.associated))
((annotation name: (_) @_mark) . (declaration (static_final_declaration_list (static_final_declaration) @visibility.internal))
  (#eq? @_mark "internal"))
