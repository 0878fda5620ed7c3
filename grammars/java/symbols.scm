[(class_declaration body: (_) @descend) (record_declaration body: (_) @descend)] @definition.class
(enum_declaration body: (_) @descend) @definition.enum
(enum_body_declarations) @descend
[(interface_declaration body: (_) @descend) (annotation_type_declaration body: (_) @descend)] @definition.interface @members.public
[(method_declaration) (annotation_type_element_declaration)] @definition.function
[
  (field_declaration [(modifiers "static" "final") (modifiers "final" "static")] declarator: (_ name: (_) @name))
  (constant_declaration declarator: (_ name: (_) @name))
] @definition.constant.associated

(_ . (modifiers "public")) @visibility.public
(_ . (modifiers "protected")) @visibility.protected
(_ . (modifiers "private")) @visibility.private

((method_declaration (modifiers (marker_annotation name: (_) @_name))) @ignore @role.override (#match? @_name "^(java\\.lang\\.)?Override$"))
