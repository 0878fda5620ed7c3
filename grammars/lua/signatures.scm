(function_declaration name: (_) @name parameters: (_) @parameters)
(assignment_statement (variable_list . (_) @name .) (expression_list . (function_definition parameters: (_) @parameters)))
(field name: (identifier) @name value: (function_definition parameters: (_) @parameters))
; A caller may leave out any argument, and nothing marks those that are meant for it.
(parameters name: (_) @parameter @parameter.optional)

((assignment_statement (variable_list . (_) @name .) (expression_list . (_) @value .)) (#match? @name "(^|\\.)[A-Z][A-Z\\d_]+$"))
(block (variable_declaration (assignment_statement (variable_list name: (identifier) @data))))
