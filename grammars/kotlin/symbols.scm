(function_declaration) @definition.function
(class_declaration "class") @definition.class
(class_declaration "interface") @definition.interface
(object_declaration) @definition.object
(companion_object) @scope
(type_alias type: (identifier) @name) @definition.type
(property_declaration "val" (variable_declaration . (identifier) @name)) @definition.constant
(property_declaration "var" (variable_declaration . (identifier) @name)) @definition.variable

(class_declaration [(class_body) (enum_class_body)] @descend)
(object_declaration (class_body) @descend)
(companion_object (class_body) @descend)

(_ . (modifiers (visibility_modifier "private"))) @visibility.private
(_ . (modifiers (visibility_modifier "internal"))) @visibility.internal
(_ . (modifiers (visibility_modifier "protected"))) @visibility.protected

(_ . (modifiers (member_modifier "override"))) @ignore @role.override

; when: operator
(function_declaration (modifiers (function_modifier "operator"))) @role.override

; when: const
((property_declaration (modifiers (property_modifier) @_mark) (variable_declaration . (identifier) @name)) @definition.constant.associated
  (#eq? @_mark "const"))
