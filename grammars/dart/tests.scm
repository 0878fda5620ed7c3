; A call is a name followed by a selector, so its arguments stand for it.
((identifier) @_call . (selector (argument_part (arguments . (argument . (string_literal) @name)))) @test
  (#any-of? @_call "test" "testWidgets" "testGoldens" "blocTest" "patrolTest"))
((identifier) @_call . (selector (argument_part (arguments . (argument . (string_literal) @name)))) @suite
  (#eq? @_call "group"))
((identifier) @_call . (selector (argument_part (arguments . (argument . (identifier)) @computed (argument (function_expression))))) @test
  (#any-of? @_call "test" "testWidgets"))

; when: skip: @Skip
; Only a skip that always happens.
((selector (argument_part (arguments (named_argument (label) @_label [(true) (string_literal)])))) @skip (#eq? @_label "skip:"))
((program (library_name (annotation name: (_) @_mark))) @skip (#eq? @_mark "Skip"))
