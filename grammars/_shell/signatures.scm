((declaration_command (variable_assignment name: (_) @name value: (_) @value)) @_command
  (#match? @_command "^(readonly|declare +-\\w*r)"))
