(variable_assignment name: (variable_name) @name) @definition.variable
(declaration_command (variable_name) @name @definition.variable)
[(declaration_command) (variable_assignments)] @descend
