[(function_item) (function_signature_item)] @definition.function
[(struct_item) (union_item)] @definition.struct
(enum_item) @definition.enum
[(type_item) (associated_type)] @definition.type
(const_item) @definition.constant.associated
(static_item) @definition.variable
(macro_definition) @definition.macro
(mod_item) @definition.module
(trait_item) @definition.trait @members.public

(mod_item body: (_) @descend)
(trait_item body: (_) @descend)
(foreign_mod_item body: (_) @descend)

; Only inherent implementations: the methods of a trait belong to the trait.
; The wildcards are `a::Name`, `dyn Name` and `Name<T>`, which are dear to compile by their own node types.
(impl_item
  !trait
  type: [
    (type_identifier) @name
    (_ name: (_) @name)
    (_ trait: [(type_identifier) @name (_ type: (type_identifier) @name)])
    (_ type: [(type_identifier) @name (_ name: (_) @name)])
  ]
  body: (_) @descend) @scope

(_ . (visibility_modifier) @_pub (#eq? @_pub "pub")) @visibility.public
(_ . (visibility_modifier) @_pub (#match? @_pub "crate|super")) @visibility.internal
((attribute_item (attribute (identifier) @_name)) @visibility.public (#eq? @_name "macro_export"))

; Macros such as `cfg_rt! { … }` and `pin_project! { … }` hold plain items.
(macro_invocation (token_tree "{") @embedded)

((attribute_item) @ignore @role.test (#match? @ignore "^#\\[cfg\\((all\\(([^()]*, *)?)?test\\b"))
(source_file (inner_attribute_item) @_cfg (#eq? @_cfg "#![cfg(test)]")) @ignore @role.test
((const_item name: (_) @_name) @ignore (#eq? @_name "_"))

; Re-exports: `pub use` is a scope whose names are all public.
(use_declaration (visibility_modifier) @_pub (#eq? @_pub "pub")) @scope @members.public @descend
[(scoped_use_list) (use_list)] @descend
(use_declaration argument: (identifier) @name @definition.re-export (#not-eq? @name "_"))
(use_declaration (visibility_modifier) argument: (scoped_identifier) @definition.re-export)
(use_list [(identifier) @name (_ name: (_) @name)] @definition.re-export)
(scoped_use_list path: [(identifier) @name (_ name: (_) @name)] list: (use_list (self) @definition.re-export))
(use_as_clause alias: (_) @name (#not-eq? @name "_")) @definition.re-export
(extern_crate_declaration (visibility_modifier) !alias) @definition.re-export
(extern_crate_declaration (visibility_modifier) alias: (_) @name) @definition.re-export
