; JSX.
(jsx_element) @markup
(jsx_element [(jsx_opening_element) (jsx_closing_element) (jsx_element) (jsx_self_closing_element) (jsx_expression)] @interpolation)
((jsx_element (jsx_expression) @space) (#match? @space "^\\{\\s*([\"']) \\1\\s*\\}$"))
((jsx_element (jsx_expression . (comment) .) @ignore))
(jsx_attribute (string) @string.markup)
(parenthesized_expression (jsx_self_closing_element) @atom)
; A tag in lower case is not a variable.
((jsx_opening_element name: (identifier) @label) (#match? @label "^[a-z]"))
((jsx_closing_element name: (identifier) @label) (#match? @label "^[a-z]"))
((jsx_self_closing_element name: (identifier) @label) (#match? @label "^[a-z]"))
