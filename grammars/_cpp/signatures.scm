; allows: constructors members

(optional_parameter_declaration declarator: [(identifier) @parameter (_ (identifier) @parameter)])
(destructor_name) @name @not-constructor
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)
[(alias_declaration) (type_definition)] @open
; A macro may declare members.
((field_declaration_list (_) @open) (#match? @open "^([A-Z][A-Z\\d_]{2,}\\s*(\\(|$)|Q_|#\\s*include)"))
((function_declarator declarator: (field_identifier) @open) (#match? @open "^[A-Z][A-Z\\d]*_[A-Z\\d_]+$"))
((field_declaration (type_qualifier) @_const declarator: (field_identifier) @name default_value: (_) @value)
  (#match? @_const "^const"))

; when: using
; It may bring in the constructors of a base.
[
  (class_specifier name: (type_identifier) @name body: (_ (using_declaration) @opaque))
  (struct_specifier name: (type_identifier) @name body: (_ (using_declaration) @opaque))
  (union_specifier name: (type_identifier) @name body: (_ (using_declaration) @opaque))
]

; when: namespace
(namespace_definition name: (_) @namespace body: (_) @namespace.body)
