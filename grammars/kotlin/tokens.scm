[(line_comment) (block_comment)] @comment
(source_file) @semicolons
"," @trailing
[(number_literal) (float_literal)] @number
(string_literal) @string @string.dollars
(multiline_string_literal) @string @string.raw
(interpolation) @interpolation
(character_literal) @verbatim
([(annotation) (file_annotation)] @ignore (#match? @ignore "^@(file:)?Suppress(Warnings|Lint)?\\("))
; A repair shows the parser `x` for the `@` of an annotation that has a line to itself.
((source_file (call_expression) @ignore) (#match? @ignore "^xSuppress(Warnings|Lint)?\\("))

; Nesting.
[(binary_expression) (unary_expression)] @group
(parenthesized_expression) @parens
; The grammar reads `-a.b` as `(-a).b`.
(parenthesized_expression (unary_expression)) @keep
; It also joins a line that starts with a sign to the line above.
((binary_expression operator: ["+" "-"] @echo) @_sum (#match? @_sum "\\n\\s*[-+]"))
(block (_) @statement)
(lambda_literal (_) @statement)
(source_file (_) @statement)
(when_entry) @statement
(enum_class_body "," @ignore)
(when_entry "," @ignore . "->")

; Names.
(identifier) @reference
[(this_expression) (super_expression)] @self
(navigation_expression ["." "?." "::"] (identifier) @member)
(user_type "." (identifier) @member)
; An extension is imported by its own name.
((import (qualified_identifier (identifier) @provides .)) (#match? @provides "^[a-z]"))
(navigation_expression ["." "?." "::"] (identifier) @member.imported @needs)
(value_argument . (identifier) @label . "=")
(infix_expression . (_) . (identifier) @global)
(function_declaration name: (_) @global)
(parameter . (identifier) @typed . (_) @typed.as)
(variable_declaration . (identifier) @typed . (_) @typed.as)

; Scopes.
[(function_declaration) (secondary_constructor) (anonymous_function) (lambda_literal) (getter) (setter)] @scope.function
[(block) (for_statement) (catch_block) (when_expression)] @scope
[(class_declaration) (class_body)] @scope.members
(property_declaration) @declaration
(type_parameter . (identifier) @parameter.type)
(function_value_parameters (parameter . (identifier) @parameter))
(variable_declaration . (identifier) @local)
(for_statement "in" . (_) @outside)
(catch_block . (identifier) @local)

; Definitions.
(source_file) @overloads @self.implicit
[(function_body) (class_body) (enum_class_body)] @body
(secondary_constructor (block) @body)
(property_declaration "=" (_) @body)
(enum_class_body (enum_entry) @item) @sequence

; Imports.
(import (qualified_identifier)) @import
((import (qualified_identifier) @import.item @import.name (identifier)? @import.alias) @_import (#not-match? @_import "\\*"))
(import "*") @import.all
