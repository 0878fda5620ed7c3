(field_definition property: (property_identifier) @name value: [(arrow_function) (function_expression)]) @definition.function

; when: exports prototype
; CommonJS: the module as a whole. A function or class with no name is called `exports`.
(expression_statement (assignment_expression) @descend)
(assignment_expression right: (assignment_expression) @descend)
(assignment_expression
  left: (_) @_target (#any-of? @_target "exports" "module.exports")
  right: [
    (identifier) @listed.public
    (function_expression name: (_)) @definition.function @visibility.public
    (class name: (_) body: (_) @descend) @definition.class @visibility.public @members.public
    (object [
      (shorthand_property_identifier) @listed.public
      (pair key: [(property_identifier) (string)] @alias value: (identifier) @listed.public)
      (pair key: [(property_identifier) (string)] @name value: [(arrow_function) (function_expression)]) @definition.function @visibility.public
      (method_definition name: (property_identifier) @name) @definition.function @visibility.public
    ])
  ]
  (#not-eq? @listed.public "exports"))
(assignment_expression
  left: (_) @_target (#any-of? @_target "exports" "module.exports")
  right: (object (pair key: [(property_identifier) (string)] @name value: (_) @_value) @definition.constant @visibility.public)
  (#not-match? @_value "^(?!(true|false|null)$)[A-Za-z_$][\\w$]*$"))
(assignment_expression
  left: (member_expression property: (_) @name) @_target (#eq? @_target "module.exports")
  right: [
    (arrow_function) @definition.function
    (function_expression !name) @definition.function
    (class !name body: (_) @descend) @definition.class @members.public
  ] @visibility.public)
(variable_declarator name: (identifier) @listed.public
  value: [(assignment_expression left: (_) @_target) (parenthesized_expression (assignment_expression left: (_) @_target))]
  (#any-of? @_target "exports" "module.exports"))

; One name at a time. In a chain each name stands alone, or the later ones would be members of the first.
(assignment_expression
  left: (member_expression object: (_) @_target property: (_) @alias) (#any-of? @_target "exports" "module.exports")
  right: (identifier) @listed.public)
(variable_declarator name: (identifier) @listed.public
  value: [
    (assignment_expression left: (member_expression object: (_) @_target property: (_) @alias))
    (parenthesized_expression (assignment_expression left: (member_expression object: (_) @_target property: (_) @alias)))
  ]
  (#any-of? @_target "exports" "module.exports"))
(assignment_expression
  left: (member_expression object: (_) @_target property: (_) @name) (#any-of? @_target "exports" "module.exports")
  right: [
    (arrow_function) @definition.function
    (function_expression) @definition.function
    (class body: (_) @descend) @definition.class @members.public
  ] @visibility.public)
(assignment_expression
  left: (member_expression object: (_) @_target property: (_) @name) (#any-of? @_target "exports" "module.exports")
  right: (_) @_value @definition.constant @visibility.public
  (#not-match? @_value "^(?!(true|false|null)$)[A-Za-z_$][\\w$]*$|^[\\w$.]+\\s*=[^=>]") (#not-eq? @name "__esModule"))
(assignment_expression
  left: (member_expression object: (_) @_target property: (_) @name) @definition.constant @visibility.public
  right: (assignment_expression) (#any-of? @_target "exports" "module.exports"))

; Methods by assignment: `Store.prototype.get = …` and `app.use = …`.
(assignment_expression
  left: (member_expression object: (member_expression object: (identifier) @owner property: (_) @_via) property: (_) @name)
  right: [(arrow_function) (function_expression)] (#eq? @_via "prototype")) @definition.function @visibility.public
(assignment_expression
  left: (member_expression object: (identifier) @owner property: (_) @name (#not-match? @owner "^(exports|module)$"))
  right: [(arrow_function) (function_expression)] @definition.function @visibility.public)
(assignment_expression
  left: (member_expression object: (identifier) @owner property: (_) @name) @definition.function @visibility.public
  right: (assignment_expression left: (member_expression object: (identifier) @_next) right: [(arrow_function) (function_expression)])
  (#eq? @owner @_next) (#not-match? @owner "^(exports|module)$"))
; Their owner may be a global such as `window`, so it is private unless something exports it.
(assignment_expression
  left: (member_expression object: (identifier) @name @definition.variable @mention (#not-match? @name "^(exports|module)$"))
  right: [(arrow_function) (function_expression)])
