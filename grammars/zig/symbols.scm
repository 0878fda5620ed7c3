(variable_declaration . (identifier) @name [(struct_declaration) (union_declaration) (opaque_declaration)] @descend @body . ";") @definition.struct
(variable_declaration . (identifier) @name (enum_declaration) @descend @body . ";") @definition.enum
(variable_declaration . (identifier) @name (error_set_declaration)) @definition.type
((variable_declaration . (identifier) @name (_) @_value . ";") @definition.re-export (#match? @_value "^@import\\("))
((variable_declaration "const" . (identifier) @name (_) @_value . ";") @definition.constant.associated
  (#not-match? @_value "^(@import\\(|((extern|packed) )?(struct|union|enum|opaque|error) *[({])"))
(variable_declaration . (identifier) @name (binary_expression operator: "||")) @definition.type
(variable_declaration "var" . (identifier) @name) @definition.variable

; A generic type is a function that returns one.
((function_declaration type: (_) @_returns) @definition.function (#not-eq? @_returns "type"))
((function_declaration type: (_) @_returns) @definition.type (#eq? @_returns "type"))
(function_declaration type: (builtin_type "type") body: (block (expression_statement
  (return_expression [(struct_declaration) (union_declaration) (enum_declaration)] @descend))))

[(variable_declaration ["pub" "export"]) (function_declaration ["pub" "export"])] @visibility.public
