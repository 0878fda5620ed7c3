; allows: extensions members closed-enums
; base: Debug Display Clone Copy Default Drop Send Sync Eq PartialEq Hash From TryFrom AsRef AsMut Borrow = hash_slice
; base: PartialOrd Ord = lt le gt ge max min clamp
; base: FromStr Serialize Deserialize FromIterator IntoIterator = parse serialize deserialize
; base: Error = source description cause provide
; base: * = borrow borrow_mut to_owned type_id as_ref as_mut

[
  (function_item name: (_) @name parameters: (_) @parameters)
  (function_signature_item name: (_) @name parameters: (_) @parameters)
]
(enum_variant name: (_) @name body: (ordered_field_declaration_list) @parameters)
(parameters) @parameters
(parameter pattern: [(identifier) (self)] @parameter)
(self_parameter (self) @parameter)

; An attribute's macro may rewrite the function, and a derive may add members.
((attribute_item) @opaque
  (#not-match? @opaque "^#\\[(inline|must_use|cfg|cfg_attr|allow|expect|warn|deny|doc|deprecated|cold|track_caller|no_mangle|rustfmt|clippy|(tracing::)?instrument)\\b"))
((attribute_item) @open
  (#match? @open "^#\\[derive\\b")
  (#not-match? @open "^#\\[derive\\((\\s*(\\w+::)*(Debug|Clone|Copy|Default|Eq|PartialEq|Ord|PartialOrd|Hash|Serialize|Deserialize|Error)\\s*,?)*\\s*\\)"))
; A module may have its items from a glob, a macro or another file.
(mod_item) @open
(impl_item trait: (_) @base)
(impl_item body: (_ (macro_invocation) @open))
(trait_item body: (_ (macro_invocation) @open))
(trait_item bounds: (trait_bounds [(type_identifier) (scoped_type_identifier) (generic_type)] @base))
[(source_file (type_item) @open) (mod_item body: (_ (type_item) @open))]

(const_item name: (_) @name value: (_) @value)
(static_item name: (_) @name value: (_) @value)
(enum_variant name: (_) @name value: (_) @value)
(use_declaration (visibility_modifier) argument: (use_wildcard (_) @passed-on))

(let_declaration pattern: (identifier) @data)
((field_declaration name: (_) @data type: (_) @_type) (#not-match? @_type "\\b(fn|Fn\\w*|[A-Z])\\b"))
