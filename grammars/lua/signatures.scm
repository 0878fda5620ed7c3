(function_declaration name: (_) @name parameters: (_) @parameters)
(assignment_statement (variable_list . (_) @name .) (expression_list . (function_definition parameters: (_) @parameters)))
(field name: (identifier) @name value: (function_definition parameters: (_) @parameters))
(parameters name: (_) @parameter)
((parameters . name: (_) @parameter.optional) (#eq? @parameter.optional "self"))
(chunk) @lenient

((assignment_statement (variable_list . (_) @name .) (expression_list . (_) @value .)) (#match? @name "(^|\\.)[A-Z][A-Z\\d_]+$"))
(block (variable_declaration (assignment_statement (variable_list name: (identifier) @data))))
