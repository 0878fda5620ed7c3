; A test has a title and a body, which leaves out `it.todo("…")`.
((call_expression function: (_) @_call arguments: (arguments . [(string) (template_string)] @name (_))) @test
  (#match? @_call "^(Deno\\.|QUnit\\.|t\\.|tap\\.)?[xf]?(it|test|specify)(\\.(only|skip|ignore|concurrent|sequential|serial|failing|fails|fail|fixme|each|for|skipIf|runIf|if|prop|effect|scoped|live))*($|[(`<])"))
((call_expression function: (_) @_call arguments: (arguments .
  [(identifier) (member_expression) (subscript_expression) (call_expression) (binary_expression) (ternary_expression)] @computed
  [(arrow_function) (function_expression)])) @test
  (#match? @_call "^(t\\.)?[xf]?(it|test|specify)(\\.(only|skip|concurrent|serial))*$"))

((call_expression function: (_) @_call arguments: (arguments . [(string) (template_string) (identifier)] @name (_))) @suite
  (#match? @_call "^(test\\.|QUnit\\.(?=module))?[xf]?(describe|context|suite|module)(\\.\\w+)*($|[(`<])"))

; when: xit xtest xdescribe xcontext xspecify .skip .fixme .ignore .todo skip: todo:
((call_expression function: (_) @_call arguments: (arguments . (_) . (object (pair key: (_) @_key value: [(true) (string)])))) @skip
  (#match? @_call "^(t\\.)?(it|test|describe|suite)$") (#any-of? @_key "skip" "todo"))
((call_expression function: (_) @_call) @skip
  (#match? @_call "^(x(it|test|describe|context|specify)\\b|(Deno\\.|QUnit\\.)?(it|test|describe|context|suite)(\\.\\w+)*\\.(skip|fixme|ignore|todo)\\b)"))

; when: Deno.test
((call_expression function: (_) @_call arguments: (arguments . (object (pair key: (_) @_key value: (string) @name)))) @test
  (#match? @_call "^Deno\\.test(\\.\\w+)?$") (#eq? @_key "name"))
((call_expression function: (_) @_call arguments: (arguments . (function_expression name: (_) @name))) @test
  (#match? @_call "^Deno\\.test(\\.\\w+)?$"))
