(formal_parameters [
  (identifier) @parameter
  (assignment_pattern left: (identifier) @parameter)
  (rest_pattern (identifier) @parameter)
])
(program) @lenient
(class_heritage (_) @base)
(method_definition (decorator) @opaque name: (_) @name)
(field_definition "static" property: (_) @name value: (_) @value)
(field_definition property: (_) @data value: [(number) (string) (true) (false) (array)])

; when: @
; In TypeScript, callers could not see the members that a decorator adds.
(class_declaration (decorator) @open)
(export_statement (decorator) declaration: (_ name: (_) @open))
