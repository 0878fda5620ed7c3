[(struct_item body: (field_declaration_list) @descend) (union_item body: (_) @descend) (enum_item body: (_) @descend)]
(field_declaration) @definition.variable
(enum_variant) @definition.variant @visibility.public

; `impl Add for &Id` is `Id.<Add for &Id>`, since `impl Add for Id` may stand beside it.
((impl_item trait: (_) @interface type: (_) @owner) @definition.impl @visibility.public @members.public
  (#not-match? @owner "^[&*]"))
(impl_item trait: (_) @interface type: [(reference_type) (pointer_type)] @owner @interface)
  @definition.impl @visibility.public @members.public
(impl_item trait: (_) body: (_) @descend)

; when: thread_local! bitflags!
; What these hold is not quite Rust, so each name stands for the whole call.
((expression_statement (macro_invocation macro: (_) @_macro (token_tree "(" "static" . (identifier) @name))) @definition.variable
  (#match? @_macro "thread_local$"))
((macro_invocation macro: (_) @_macro (token_tree "struct" . (identifier) @name)) @definition.struct (#match? @_macro "bitflags$"))
