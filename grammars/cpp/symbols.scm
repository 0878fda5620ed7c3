; Outside a class, `static` and `const` keep a name to its file.
((declaration declarator: (_) @declarator) @definition.variable
  (#not-match? @declarator "^\\([\\w ]+\\)$|^[^(=\\[]*(\\w\\s*\\((?!\\s*[\\d\"])|::)")
  (#not-match? @definition.variable "^[\\w\\s]*\\b(struct|class|union|enum)\\b[\\w\\s:]*\\{")
  (#not-match? @definition.variable "^([^=]*\\bextern\\b[^=]*$|static\\b|constexpr\\b)"))
; Its header may yet declare such a constant `extern`.
((declaration) @visibility.private
  (#not-match? @visibility.private "^[^=]*\\w\\((?!\\s*[\\d\"])[^=]*\\)[\\w\\s]*;$")
  (#match? @visibility.private "^(?!extern\\b)(const\\b[^=*]*(=|$)|[^=(]*\\*\\s*const\\b)"))

; when: static
(translation_unit (function_definition (storage_class_specifier "static")) @visibility.private)
(declaration_list (function_definition (storage_class_specifier "static")) @visibility.private)
([(preproc_if (function_definition) @visibility.private) (preproc_ifdef (function_definition) @visibility.private)
  (preproc_elif (function_definition) @visibility.private) (preproc_else (function_definition) @visibility.private)]
  (#match? @visibility.private "^(inline )?static\\b"))

; A member template that is only declared, and a `static` one outside a class
; when: template
((field_declaration_list (template_declaration (declaration type: (_) declarator: (_) @declarator) @definition.function))
  (#match? @declarator "^[^(=]*\\("))
(translation_unit (template_declaration (function_definition (storage_class_specifier "static")) @visibility.private))
(declaration_list (template_declaration (function_definition (storage_class_specifier "static")) @visibility.private))
([(preproc_if (template_declaration (function_definition) @visibility.private))
  (preproc_ifdef (template_declaration (function_definition) @visibility.private))
  (preproc_else (template_declaration (function_definition) @visibility.private))]
  (#match? @visibility.private "^(inline )?static\\b"))
