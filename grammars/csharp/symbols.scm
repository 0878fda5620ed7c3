; A namespace is no part of a name.
[(namespace_declaration) (file_scoped_namespace_declaration) (extension_declaration) (extension_body) (declaration_list)] @descend

[(class_declaration) (record_declaration)] @definition.class @members.private @descend
(struct_declaration) @definition.struct @members.private @descend
(interface_declaration) @definition.interface @members.public @descend
(enum_declaration) @definition.enum
(delegate_declaration) @definition.type
(method_declaration) @definition.function

; The least visible mark wins, which is right for `private protected` but not for `protected internal`.
(_ (_ (modifier "public")) @visibility.public)
(_ (_ (modifier "protected")) @visibility.protected)
(_ (_ (modifier ["private" "file"])) @visibility.private)
(_ (_ (modifier "internal")) @visibility.internal (#not-match? @visibility.internal "^(\\[.*\\]\\s*)*(\\w+\\s+)*protected\\b"))

((method_declaration (modifier) @_mark) @ignore @role.override (#eq? @_mark "override"))
(method_declaration (explicit_interface_specifier)) @ignore @role.override

; when: const readonly
(field_declaration (modifier "const") (variable_declaration (variable_declarator name: (_) @name))) @definition.constant.associated
((field_declaration (modifier "static") (variable_declaration (variable_declarator name: (_) @name))) @definition.constant.associated
  (#match? @definition.constant.associated "^(\\[.*\\]\\s*)*(\\w+\\s+)*readonly\\b"))
