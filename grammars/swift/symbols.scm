(class_declaration declaration_kind: ["class" "actor"] body: (_) @descend) @definition.class
(class_declaration declaration_kind: "struct" body: (_) @descend) @definition.struct
(class_declaration declaration_kind: "enum" body: (_) @descend) @definition.enum
(protocol_declaration body: (_) @descend) @definition.interface @members.public
(typealias_declaration) @definition.type
(macro_declaration (simple_identifier) @name) @definition.macro
(property_declaration (value_binding_pattern "let") name: (pattern [bound_identifier: (_) @name (pattern (simple_identifier) @name)])) @definition.constant
(property_declaration (value_binding_pattern "var") name: (pattern [bound_identifier: (_) @name (pattern (simple_identifier) @name)])) @definition.variable

; Operators, initialisers and subscripts have no name of their own.
; A pattern that looks inside a `function_declaration` is slow to compile, so its text is matched instead.
([(function_declaration) (protocol_function_declaration)] @definition.function
  (#not-match? @definition.function "^[^{]*?\\bfunc\\s*[^\\w\\s`]"))

(class_declaration declaration_kind: "extension" name: (_) @name body: (_) @descend) @scope
(class_declaration (modifiers (visibility_modifier "public")) declaration_kind: "extension") @members.public

; `private(set)` is about writing only.
((_ . (modifiers (visibility_modifier) @_level)) @visibility.public (#match? @_level "^(public|open)$"))
((_ . (modifiers (visibility_modifier) @_level)) @visibility.internal (#match? @_level "^(internal|package)$"))
((_ . (modifiers (visibility_modifier) @_level)) @visibility.private (#match? @_level "^(file)?private$"))

(_ . (modifiers (member_modifier "override"))) @ignore @role.override

; when: static
(property_declaration (modifiers (property_modifier "static")) (value_binding_pattern "let") name: (pattern bound_identifier: (_) @name))
  @definition.constant.associated
