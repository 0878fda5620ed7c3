((function_declaration name: (_) @name parameters: (_) @_parameters) @test
  (#match? @name "^(Test|Fuzz)([^a-z]|$)") (#match? @_parameters "\\.[TF],?\\s*\\)$"))

; Suites of testify and gocheck
((method_declaration name: (_) @name parameters: (_) @_parameters !result) @test
  (#match? @name "^Test[^a-z]") (#match? @_parameters "^\\((\\w+ \\*(\\w+\\.)?C)?\\)$"))

((call_expression
  function: (selector_expression field: (_) @_method)
  arguments: (argument_list . [(interpreted_string_literal) (raw_string_literal)] @name . (_) .)) @subtest
  (#eq? @_method "Run"))

; when: .Run(
; A table's rows are subtests if the test runs them by name: `t.Run(row.name, …)`, or `t.Run(name, …)` for a map.
((call_expression
  function: (selector_expression field: (_) @_method)
  arguments: (argument_list . [(selector_expression field: (_) @column) (identifier)] . (_) .)) @runner
  (#eq? @_method "Run"))
((composite_literal
  type: [(slice_type element: (_) @_type) (implicit_length_array_type element: (_) @_type)]
  body: (literal_value (literal_element (literal_value (keyed_element
    . (literal_element (identifier) @column)
    . (literal_element [(interpreted_string_literal) (raw_string_literal)] @name))) @row)))
  (#match? @_type "^\\*?(struct\\b|\\w*([tT]est|[cC]ase|[sS]cenario))"))
(composite_literal
  type: (slice_type element: (struct_type (field_declaration_list . (field_declaration . (field_identifier) @column))))
  body: (literal_value (literal_element
    (literal_value . (literal_element [(interpreted_string_literal) (raw_string_literal)] @name)) @row)))
((composite_literal
  type: (map_type value: (_) @_type)
  body: (literal_value (keyed_element . (literal_element [(interpreted_string_literal) (raw_string_literal)] @name)) @row))
  (#match? @_type "^\\*?(struct\\b|\\w*([tT]est|[cC]ase|[sS]cenario))"))

; when: .Skip
; Only a skip that always happens: one under an `if` depends on the machine.
((function_declaration body: (block (statement_list (expression_statement (call_expression function: (selector_expression) @_call))))) @skip
  (#match? @_call "^\\w+\\.Skip(f|Now)?$"))
((method_declaration body: (block (statement_list (expression_statement (call_expression function: (selector_expression) @_call))))) @skip
  (#match? @_call "^\\w+(\\.T\\(\\))?\\.Skip(f|Now)?$"))
((call_expression arguments: (argument_list (func_literal body: (block (statement_list (expression_statement (call_expression function: (selector_expression) @_call))))))) @skip
  (#match? @_call "^\\w+\\.Skip(f|Now)?$"))

; when: Output: output:
; An example is run only if it says what it prints.
((function_declaration name: (_) @name parameters: (_) @_parameters body: (_) @_body) @test
  (#match? @name "^Example([^a-z]|$)") (#eq? @_parameters "()") (#match? @_body "(?i)//\\s*(unordered )?output:"))

; when: ginkgo
((call_expression function: (identifier) @_call arguments: (argument_list . (interpreted_string_literal) @name)) @test
  (#match? @_call "^[FXP]?Entry$"))
((call_expression function: (identifier) @_call arguments: (argument_list . (interpreted_string_literal) @name (func_literal))) @test
  (#match? @_call "^[FXP]?(It|Specify)$"))
((call_expression function: (identifier) @_call arguments: (argument_list . (interpreted_string_literal) @name (func_literal))) @suite
  (#match? @_call "^[FXP]?(Describe|DescribeTable|Context|When)$"))
((call_expression function: (identifier) @_call) @skip (#match? @_call "^[XP](It|Specify|Entry|Describe|DescribeTable|Context|When)$"))
