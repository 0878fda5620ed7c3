((assignment_statement (variable_list name: [
    (identifier) @name
    (dot_index_expression table: (_) @owner field: (_) @name)
    (bracket_index_expression table: (_) @owner field: (string content: (_) @name))
  ])) @definition.variable
  (#not-match? @name "^_?M$"))
((field name: (identifier) @name value: (_) @_value) @definition.variable
  (#not-match? @_value "^(?!(true|false|nil)$)[A-Za-z_]\\w*$"))

; when: describe context insulate expose
; The helpers of a suite.
((function_call name: (identifier) @_call arguments: (arguments (function_definition body: (_) @descend)))
  (#any-of? @_call "describe" "context" "insulate" "expose"))
