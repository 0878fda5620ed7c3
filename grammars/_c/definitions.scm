; Types that have a body, wherever they stand.
[(type_definition) (declaration) (field_declaration) (field_declaration_list) (enumerator_list)] @descend
[(struct_specifier name: (_) body: (_) @descend) (union_specifier name: (_) body: (_) @descend)]
(enum_specifier body: (_) @descend)
(type_definition type: [(struct_specifier body: (_) @descend) (union_specifier body: (_) @descend)])
; The members of a nameless union belong to the type around it.
(field_declaration !declarator type: [(struct_specifier body: (_) @descend) (union_specifier body: (_) @descend)])

(type_definition declarator: (_) @declarator) @definition.type
([(struct_specifier name: (_) body: (_)) (union_specifier name: (_) body: (_))] @definition.struct)
(enum_specifier name: (_) body: (_)) @definition.enum
(enumerator) @definition.variant

(function_definition declarator: (_) @declarator) @definition.function
([(declaration declarator: (_) @declarator) (field_declaration declarator: (_) @declarator)] @definition.function
  (#match? @declarator "^[^(=\\[]*(\\boperator\\b|\\w\\s*\\((?!\\s*[*\\d\"]))"))
([(declaration declarator: (_) @declarator) (field_declaration declarator: (_) @declarator)] @definition.variable
  (#not-match? @declarator "^\\([\\w ]+\\)$|^[^(=\\[]*(\\boperator\\b|\\w\\s*\\((?!\\s*[*\\d\"]))"))

; An include guard is no definition.
((preproc_def name: (_) @name) @definition.macro.unscoped (#not-match? @name "_H(PP)?_*$|_INCLUDED_*$"))
(preproc_function_def) @definition.macro.unscoped
