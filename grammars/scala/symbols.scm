([(function_definition name: (_) @name) (function_declaration name: (_) @name)] @definition.function (#not-eq? @name "this"))
(class_definition) @definition.class
(object_definition) @definition.object
(trait_definition) @definition.trait
(enum_definition) @definition.enum
(type_definition) @definition.type
(given_definition) @definition.constant
(val_definition pattern: [(identifier) @name (identifiers (_) @name) (tuple_pattern (identifier) @name)]) @definition.constant
; By the style guide, a constant is a capitalised `val` of an object.
((object_definition body: (_ (val_definition pattern: (identifier) @name) @definition.constant.associated)) (#match? @name "^[A-Z]"))
(var_definition pattern: (identifier) @name) @definition.variable

; What a package or a package object holds belongs to the package.
[
  (class_definition body: (_) @descend) (object_definition body: (_) @descend) (trait_definition body: (_) @descend)
  (enum_definition body: (_) @descend) (package_clause body: (_) @descend) (package_object body: (_) @descend)
  (extension_definition) @descend
]

; The modifiers come first, or after annotations. Members are marked too, since a companion may be public.
(_ . (annotation)* . (modifiers) @_is (#match? @_is "\\bprivate\\b(?! *\\[(?!this\\]))")) @visibility.private @members.private
(_ . (annotation)* . (modifiers) @_is (#match? @_is "\\bprivate *\\[(?!this\\])")) @visibility.internal @members.internal
(_ . (annotation)* . (modifiers) @_is (#match? @_is "\\bprotected\\b")) @visibility.protected @members.protected
(_ . (annotation)* . (modifiers) @_is (#match? @_is "\\boverride\\b")) @ignore @role.override

; when: export
(export_declaration [(namespace_selectors [(identifier) @name (_ alias: (identifier) @name)]) (as_renamed_identifier alias: (identifier) @name)]
  (#not-eq? @name "given")) @definition.re-export
(export_declaration (identifier) @name .) @definition.re-export
