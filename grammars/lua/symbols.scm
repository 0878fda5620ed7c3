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

; An underscore makes a name private. What a table such as `_M` holds is as visible as that table.
([(function_declaration name: (_) @_name) (assignment_statement (variable_list) @_name) (field name: (_) @_name)] @visibility.private
  (#match? @_name "^_(?!\\w*[.:])|[.:]_"))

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

; A field is no symbol if it is set from a name that holds data.
((assignment_statement (variable_list . (_) @provides) (expression_list . [
    (number) (string) (true) (false) (table_constructor) (unary_expression) (binary_expression operator: _ @_operator)
  ]))
  (#not-match? @_operator "^(and|or)$"))
((assignment_statement (variable_list . (_) @provides) (expression_list . (function_call name: (identifier) @_call)))
  (#match? @_call "^(x?pcall|tonumber|tostring|type)$"))
((assignment_statement (variable_list . (dot_index_expression) @_field) (expression_list . [(identifier) (dot_index_expression)] @needs)) @visibility.private
  (#match? @_field "\\.[a-z]\\w*$"))
((field name: (identifier) @alias value: (identifier) @listed.private @needs) (#match? @alias "^[a-z]"))
((field name: (identifier) @_name value: (dot_index_expression) @needs) @visibility.private (#match? @_name "^[a-z]"))
((assignment_statement (expression_list . (table_constructor
    (field name: (identifier) @_name value: (identifier) @needs) @visibility.private)))
  (#match? @_name "^[a-z]"))

; The functions of a table are reached through a field that is set to it, and so are those that are added to the field.
((assignment_statement (variable_list . (dot_index_expression table: (_) @owner field: (_) @alias))
    (expression_list . [(identifier) (dot_index_expression)] @origin @needs))
  (#match? @alias "^[a-z]"))
((assignment_statement (variable_list . (dot_index_expression table: (_) @owner field: (_) @alias) @origin)
    (expression_list . [(identifier) (dot_index_expression)] @needs))
  (#match? @alias "^[a-z]"))
((field name: (identifier) @alias value: [(identifier) (dot_index_expression)] @origin @needs) (#match? @alias "^[a-z]"))
((assignment_statement (variable_list . (_) @owner) (expression_list . (table_constructor
    (field name: (identifier) @alias value: (identifier) @origin @needs))))
  (#match? @alias "^[a-z]"))

[(do_statement) (if_statement) (elseif_statement) (else_statement) (block)] @descend

; What the file returns.
(return_statement (expression_list . [
  (identifier) @listed.public
  (function_call name: (identifier) @_call arguments: (arguments . (identifier) @listed.public))
]) (#not-match? @listed.public "^(_|M$)") (#eq? @_call "setmetatable"))
(return_statement (expression_list . [
  (identifier) @origin
  (function_call name: (identifier) @_call arguments: (arguments . (identifier) @origin))
]) (#match? @origin "^_(?!M$)") (#eq? @_call "setmetatable"))
; `return class("Stack", Stack)`
((return_statement (expression_list . (function_call arguments: (arguments (identifier) @origin @alias @needs))))
  (#match? @origin "^[A-Z]"))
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
    (expression_list . [(function_definition) (dot_index_expression)] @_value))
  (#match? @name "^[A-Za-z]\\w*$") (#not-match? @_value "^[\\w.]+\\.[A-Z_]\\w*$"))

; when: __index
; A module may be a front for a table of this file: `return setmetatable({}, meta)`, where `meta.__index` leads to it.
((return_statement (expression_list . (function_call name: (identifier) @_call arguments: (arguments (table_constructor) . [
    (identifier) @provides-export
    (table_constructor (field name: (identifier) @_key value: (identifier) @origin @alias @needs))
  ]))))
  (#eq? @_call "setmetatable") (#eq? @_key "__index"))
((assignment_statement (variable_list . (dot_index_expression table: (identifier) @needs-export field: (_) @_key))
    (expression_list . (identifier) @origin @alias @needs))
  (#eq? @_key "__index"))
((function_declaration name: (dot_index_expression table: (identifier) @needs-export field: (_) @_key)
    body: (block (return_statement (expression_list . [
      (bracket_index_expression table: (identifier) @origin @alias @needs)
      (function_call name: (identifier) @_call arguments: (arguments . (identifier) @origin @alias @needs))
    ]))))
  (#eq? @_key "__index") (#eq? @_call "rawget"))

; when: pairs
; `for name in pairs(Timer) do M[name] = … end` gives `M` the functions of `Timer`, unless a call makes the values.
((for_statement
    clause: (for_generic_clause (variable_list . (_) @_key)
      (expression_list (function_call name: (identifier) @_call arguments: (arguments [(identifier) (dot_index_expression)] @origin))))
    body: (block [
      (assignment_statement (variable_list . (bracket_index_expression table: (_) @owner field: (_) @_index))
        (expression_list . [(function_definition) (identifier)]))
      (if_statement consequence: (block (assignment_statement (variable_list . (bracket_index_expression table: (_) @owner field: (_) @_index))
        (expression_list . [(function_definition) (identifier)]))))
    ]))
  (#eq? @_call "pairs") (#eq? @_key @_index))
; `for _, name in ipairs { "day", "hour" } do M[name] = function … end`
((for_statement
    clause: (for_generic_clause (variable_list (_) (_) @_value)
      (expression_list (function_call arguments: (arguments (table_constructor
        (field !name value: (string content: (_) @name)) @definition.function @mention)))))
    body: (block (assignment_statement (variable_list . (bracket_index_expression table: (_) @owner field: (_) @_index))
      (expression_list . (function_definition)))))
  (#eq? @_value @_index) (#match? @name "^[A-Za-z]\\w*$"))
; `add(M, { And = "and" })`, where this file's `add` gives its first argument a function for each key of its second.
((function_declaration name: (identifier) @provides-call parameters: (parameters . (_) @_target . (_) @_keys)
    body: (block (for_statement
      clause: (for_generic_clause (variable_list . (_) @_key) (expression_list (function_call arguments: (arguments (_) @_source))))
      body: (block [
        (assignment_statement (variable_list . (bracket_index_expression table: (_) @_table field: (_) @_index))
          (expression_list . (function_definition)))
        (function_call arguments: (arguments . (_) @_table . (_) @_index . (function_definition)))
      ]))))
  (#eq? @_target @_table) (#eq? @_keys @_source) (#eq? @_key @_index))
((function_call name: (identifier) @needs-call arguments: (arguments . (identifier) @owner . (table_constructor
    (field name: (identifier) @name) @definition.function @mention)))
  (#match? @name "^[A-Za-z]"))

; when: rawset
((function_call name: (identifier) @_call arguments: (arguments . (identifier) @_table . (string content: (_) @listed.public)))
  (#eq? @_call "rawset") (#eq? @_table "_G") (#match? @listed.public "^[A-Za-z]\\w*$"))
