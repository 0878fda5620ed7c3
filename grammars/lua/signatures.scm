(function_declaration name: (_) @name parameters: (_) @parameters)
(assignment_statement (variable_list . (_) @name .) (expression_list . (function_definition parameters: (_) @parameters)))
(field name: (identifier) @name value: (function_definition parameters: (_) @parameters))
(parameters name: (_) @parameter)
((parameters . name: (_) @parameter.optional) (#eq? @parameter.optional "self"))
(chunk) @lenient

((assignment_statement (variable_list . (_) @name .) (expression_list . (_) @value .)) (#match? @name "(^|\\.)[A-Z][A-Z\\d_]+$"))
(block (variable_declaration (assignment_statement (variable_list name: (identifier) @data))))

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
