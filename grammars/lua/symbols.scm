(function_declaration name: (identifier)) @definition.function
(function_declaration name: [
  (dot_index_expression table: (_) @owner field: (_) @name)
  (method_index_expression table: (_) @owner method: (_) @name)
]) @definition.function

; Locals are private by name, since one may be declared first and given its value later.
; `M` and `_M` stand for the file itself, and are no symbols.
(function_declaration "local" name: (_) @listed.private)
((variable_declaration [(variable_list name: (_) @listed.private) (assignment_statement (variable_list name: (_) @listed.private))])
  (#not-match? @listed.private "^_?M$"))
(variable_declaration (variable_list name: (_) @name) (#not-match? @name "^_?M$")) @definition.variable
(variable_declaration) @descend

; An underscore makes a name private, unless it is the usual `_M`.
([(function_declaration name: (_) @_name) (assignment_statement (variable_list) @_name) (field name: (_) @_name)] @visibility.private
  (#match? @_name "(^|[.:])_(?![MG][.:])"))

(assignment_statement
  (variable_list . [(identifier) @name (dot_index_expression table: (_) @owner field: (_) @name)])
  (expression_list . (function_definition) @body)) @definition.function
((assignment_statement (variable_list name: (identifier) @name) (expression_list . (_) @_value)) @definition.variable
  (#not-match? @name "^_?M$") (#not-match? @_value "^function\\b"))
((assignment_statement (variable_list . (identifier) @owner) (expression_list . (table_constructor [
    (field name: (identifier) @name value: (function_definition)) @definition.function
    (field name: (identifier) @name value: (identifier)) @definition.re-export
  ])))
  (#match? @owner "^_?M$") (#not-match? @name "^_"))
((assignment_statement (variable_list . (identifier) @_table) (expression_list . (table_constructor [
    (field name: (identifier) @name value: (function_definition)) @definition.function
    (field name: (identifier) @name value: (identifier)) @definition.re-export
  ])))
  (#not-match? @_table "^_?M$") (#not-match? @name "^_"))
((assignment_statement (variable_list . (identifier) @owner) (expression_list . (table_constructor
    (field name: (identifier) @name value: (_) @_value) @definition.constant.associated @mention)))
  (#match? @owner "^_?M$") (#match? @name "^[A-Z]") (#not-match? @_value "^(function\\b|(?!(true|false|nil)$)[A-Za-z_]\\w*$)"))
((assignment_statement (variable_list . (identifier) @_table) (expression_list . (table_constructor
    (field name: (identifier) @name value: (_) @_value) @definition.constant.associated @mention)))
  (#not-match? @_table "^_?M$") (#match? @name "^[A-Z]") (#not-match? @_value "^(function\\b|(?!(true|false|nil)$)[A-Za-z_]\\w*$)"))

; Of a table's other fields, a capitalised one counts, and one that may hold a function.
((assignment_statement (variable_list . (dot_index_expression) @name) (expression_list . (_) @_value)) @definition.constant
  (#match? @name "^[\\w.]+\\.[A-Z]\\w*$") (#not-match? @_value "^(function\\b|require\\b|(?!(true|false|nil)$)[A-Za-z_][\\w.]*$)"))
((assignment_statement (variable_list . (dot_index_expression) @name) (expression_list . (_) @_value)) @definition.re-export
  (#not-match? @definition.re-export "^\\w+\\.[A-Z]\\w* *= *[A-Z]\\w*$")
  (#not-match? @definition.re-export "^[\\w.]+\\.[a-z]\\w* *= *([\\w.]+\\.)?_?[A-Z][A-Z\\d_]+$")
  (#match? @name "^[\\w.]+$") (#match? @_value "^(require\\b|(?!(true|false|nil)$)[A-Za-z_][\\w.]*$)"))
; The standard library's functions for text and numbers give no function.
((assignment_statement (variable_list . (dot_index_expression) @name) (expression_list . (function_call) @_value)) @definition.variable
  (#match? @name "^[\\w.]+\\.[a-z]\\w*$")
  (#not-match? @_value "^(require|tonumber|tostring|table\\.concat|os\\.\\w+|math\\.\\w+|string\\.(?!gmatch)\\w+)\\b")
  (#not-match? @_value "^([\\w.]+|\\([\\s\\S]*\\)):(format|gsub|lower|match|rep|sub|upper)\\b"))
; The later names of `M.A, M.B = 1, 2` and of `M.a, M.b = a, b`
((assignment_statement (variable_list (_) (dot_index_expression) @name)) @definition.constant @mention
  (#match? @name "^[\\w.]+\\.[A-Z]\\w*$"))
((assignment_statement (variable_list (_) (dot_index_expression) @name) (expression_list) @_values) @definition.re-export
  (#match? @name "^[\\w.]+\\.[a-z]\\w*$") (#match? @_values "^((?!(true|false|nil)\\b)[a-z_][\\w.]*(,\\s*|$)){2,}$"))
; A local class that is put in a table brings its methods along.
((assignment_statement (variable_list . (dot_index_expression) @alias) (expression_list . (identifier) @listed.public))
  (#match? @alias "^\\w+\\.[A-Z]\\w*$") (#match? @listed.public "^[A-Z]"))

[(do_statement) (if_statement) (elseif_statement) (else_statement) (block)] @descend

; What the file returns.
(return_statement (expression_list . [
  (identifier) @listed.public
  (function_call name: (identifier) @_call arguments: (arguments . (identifier) @listed.public))
]) (#not-match? @listed.public "^_?M$") (#eq? @_call "setmetatable"))
(return_statement (expression_list . [
  (table_constructor) @descend
  (function_call name: (identifier) @_call arguments: (arguments . (table_constructor) @descend))
]) (#eq? @_call "setmetatable"))
((field name: (identifier) @alias value: (identifier) @listed.public) (#not-match? @alias "^_"))
(field name: (identifier) @name value: (function_definition)) @definition.function
; A local of the same name does not make it private.
((field name: (identifier) @listed.public value: (function_definition)) (#not-match? @listed.public "^_"))
(field name: (identifier) @name value: (dot_index_expression)) @definition.re-export
; `unpack = table.unpack or unpack`
([(field name: (identifier) @name value: (binary_expression) @_value)
  (assignment_statement (variable_list . (dot_index_expression) @name) (expression_list . (binary_expression) @_value))] @definition.variable
  (#match? @name "^([\\w.]+\\.)?[a-z]\\w*$") (#match? @_value "^([\\w.]+\\s+or\\s+)+(function\\b|(?!(true|false|nil)$)[a-z][\\w.]*$)"))
((field name: (identifier) @name value: (_) @_value) @definition.constant
  (#match? @name "^[A-Z]") (#not-match? @_value "^(function\\b|(?!(true|false|nil)$)[A-Za-z_]\\w*$)"))

; A table in a module's field may hold more functions. Their code stays part of that field's, so each is a `@mention`.
; Names and calls count too, unless a literal shows that the table holds data.
((assignment_statement (variable_list . (dot_index_expression) @owner) (expression_list . (table_constructor
    (field name: (identifier) @name value: (function_definition)) @definition.function @mention)))
  (#match? @owner "^\\w+(\\.[A-Za-z]\\w*)*\\.[a-z]\\w*$") (#not-match? @name "^_"))
((assignment_statement (variable_list . (dot_index_expression) @_field) (expression_list . (table_constructor
    (field name: (identifier) @name value: (function_definition)) @definition.function @mention)))
  (#match? @_field "^[\\w.]+\\.[A-Z]\\w*$") (#not-match? @name "^_"))
((assignment_statement (variable_list . (dot_index_expression) @owner) (expression_list . (table_constructor
    (field name: [(identifier) @name "global" @name (string content: (_) @name)] value: [(identifier) (dot_index_expression) (function_call)]) @definition.re-export) @_table))
  (#match? @owner "^\\w+(\\.[A-Za-z]\\w*)*\\.[a-z]\\w*$") (#match? @name "^[A-Za-z]\\w*$")
  (#not-match? @_table "^[\\s\\S]{0,2000}?[\\w\\]]\\s*=\\s*(?:[\"'\\d{\\[-]|(?:true|false)\\b)"))

; when: [" ['
; A name that is a keyword has to be written as a string: `M["end"] = function() end`.
((assignment_statement (variable_list . (bracket_index_expression table: (identifier) @owner field: (string content: (_) @name) @definition.function @mention))
    (expression_list . (function_definition)))
  (#match? @name "^[A-Za-z]\\w*$"))

; when: rawset
((function_call name: (identifier) @_call arguments: (arguments . (identifier) @_table . (string content: (_) @listed.public)))
  (#eq? @_call "rawset") (#eq? @_table "_G") (#match? @listed.public "^[A-Za-z]\\w*$"))
