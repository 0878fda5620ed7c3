; busted and plenary. A `pending` without a body is only planned.
((function_call name: (identifier) @_call arguments: (arguments . (string content: (_) @name) . (_))) @test
  (#any-of? @_call "it" "spec" "test" "pending"))
((function_call name: (identifier) @_call arguments: (arguments . (string content: (_) @name) . (_))) @suite
  (#any-of? @_call "describe" "context" "insulate" "expose"))
((function_call name: (identifier) @_call arguments: (arguments .
  [(identifier) (dot_index_expression) (bracket_index_expression) (function_call) (binary_expression)] @computed . (function_definition))) @test
  (#eq? @_call "it"))
((function_call name: (identifier) @_call) @skip (#eq? @_call "pending"))

; LuaUnit
((function_declaration name: (identifier) @name parameters: (_) @_parameters) @test
  (#match? @name "^[Tt]est[_A-Z0-9]") (#eq? @_parameters "()"))
((function_declaration name: [(dot_index_expression table: (_) @_suite field: (_) @name) (method_index_expression table: (_) @_suite method: (_) @name)]) @test
  (#match? @name "^[Tt]est[_A-Z0-9]") (#match? @_suite "^[Tt]est"))
