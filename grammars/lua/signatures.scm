(function_declaration name: (_) @name parameters: (_) @parameters)
(assignment_statement (variable_list . (_) @name .) (expression_list . (function_definition parameters: (_) @parameters)))
(field name: (identifier) @name value: (function_definition parameters: (_) @parameters))
(parameters name: (_) @parameter)
((parameters . name: (_) @parameter.optional) (#eq? @parameter.optional "self"))
(chunk) @lenient

((assignment_statement (variable_list . (_) @name .) (expression_list . (_) @value .)) (#match? @name "(^|\\.)[A-Z][A-Z\\d_]+$"))
(block (variable_declaration (assignment_statement (variable_list name: (identifier) @data))))

(chunk [
  (assignment_statement (variable_list . (identifier) @table) (expression_list . (table_constructor)))
  (variable_declaration (assignment_statement (variable_list . (identifier) @table) (expression_list . (table_constructor))))
])
(chunk (return_statement (expression_list . [
  (identifier) @table.returned
  (function_call arguments: (arguments . (identifier) @table.returned))
])))
; A table that is returned as it is made has no name, so the keyword stands for it.
(chunk (return_statement "return" @table @table.returned (expression_list . (table_constructor))))
; A table may gain members when it is replaced, given a computed key or a base, or handed to a function.
((assignment_statement (variable_list . (identifier) @table.open) (expression_list) @_value) (#not-match? @_value "^\\{"))
((variable_list (bracket_index_expression table: (identifier) @table.open field: (_) @_key)) (#not-match? @_key "^[\"']"))
((assignment_statement (variable_list . (dot_index_expression table: (identifier) @table.open field: (_) @_key))
    (expression_list) @_value)
  (#eq? @_key "__index") (#not-eq? @_value @table.open))
((function_declaration name: (_ table: (identifier) @table.open (identifier) @_key)) (#eq? @_key "__index"))
(chunk (function_call name: (method_index_expression table: (identifier) @table.open)))
((function_call name: (_) @_call arguments: (arguments (identifier) @table.open))
  (#not-match? @_call "^(setmetatable|i?pairs|rawget|type)$"))
((function_call name: (identifier) @_call arguments: (arguments . (identifier) @table.open (_) @_metatable))
  (#eq? @_call "setmetatable") (#match? @_metatable "^[\\w.]|\\b__index\\b"))

; when: pairs
; A loop that works out the names of functions may give the module any name: `M["get_" .. key] = function … end`.
(chunk (for_statement body: (block (assignment_statement
  (variable_list . (bracket_index_expression field: [(binary_expression) (function_call)]) @passed-on)
  (expression_list . [(function_definition) (function_call)])))))
((chunk (for_statement body: (block
    (variable_declaration (assignment_statement (variable_list name: (_) @_local)))
    (assignment_statement (variable_list . (bracket_index_expression field: (identifier) @_key) @passed-on)
      (expression_list . [(function_definition) (function_call)])))))
  (#eq? @_local @_key))
