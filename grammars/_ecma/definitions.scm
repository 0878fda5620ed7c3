((expression_statement (assignment_expression
  left: (member_expression
    object: [(identifier) @owner (member_expression object: (identifier) @owner property: (_) @_via)]
    property: (_) @name)) @definition.variable)
  (#eq? @_via "prototype") (#not-match? @owner "^(exports|module)$"))

; when: class
(method_definition) @definition.function
(method_definition name: (private_property_identifier)) @visibility.private
(class_static_block "static" @name) @definition.initializer

; when: default
((export_statement "default" @name value: (_) @_value) @definition.constant @visibility.public
  (#not-match? @_value "^[\\w$]+$"))

; when: describe context suite
; The helpers of a suite.
((expression_statement (call_expression function: (_) @_call arguments: (arguments [
    (arrow_function body: (statement_block) @descend)
    (function_expression body: (_) @descend)
  ])))
  (#match? @_call "^(test\\.)?[xf]?(describe|context|suite)\\b"))
