; Also specialisations, and nested classes that are defined outside their owner.
(class_specifier name: (_) body: (_) @descend) @definition.class @members.private
(friend_declaration (function_definition)) @descend

; What has no type is a constructor, a destructor, a conversion or, in capitals, a macro.
([(function_definition !type declarator: (_) @_declarator) (declaration !type declarator: (_) @_declarator)] @role.constructor
  (#not-match? @_declarator "^[^(]*\\boperator\\b|^(Test|[A-Z][A-Z\\d_]{3,})\\s*\\("))
([(function_definition declarator: (_) @declarator) (declaration declarator: (_) @declarator)] @definition.function @repeat
  (#match? @declarator "^[^(=\\[]*::\\s*(operator\\b|~?\\w+\\s*\\((?!\\s*[*\\d\"]))"))
((declaration declarator: (_) @declarator) @definition.variable @repeat (#match? @declarator "^[^(=\\[]*::\\s*\\w+\\s*($|[=\\[{])"))
