; Whoever includes a header gets all of it, `static inline` functions too.
((declaration type: (_) declarator: (_) @declarator) @definition.function (#match? @declarator "^[^(=\\[:]*(\\w|\\(\\w+\\))\\s*\\("))
((declaration type: (_) declarator: (_) @declarator) @definition.variable
  (#not-match? @declarator "^\\([\\w ]+\\)$|^[^(=\\[]*((\\w|\\(\\w+\\))\\s*\\(|::)")
  (#not-match? @definition.variable "^[\\w\\s]*\\b(struct|class|union|enum)\\b[\\w\\s:]*\\{"))
; In `struct Point { … } origin;` only the declarator is taken, or the type would be a member of the variable.
(declaration type: (_ body: (_)) . declarator: [(identifier) (init_declarator)] @declarator @definition.variable .)

; Include guards and other bare flags are left out.
((preproc_def name: (_) @name value: (_) @body) @definition.macro.unscoped (#not-match? @name "_H(PP)?_*$|_INCLUDED_*$"))
(preproc_function_def) @definition.macro.unscoped
