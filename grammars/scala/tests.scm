; MUnit, ScalaTest, uTest, ZIO Test, Weaver and ScalaCheck: `test("…") { … }`.
([
  (call_expression function: (call_expression function: (identifier) @_call arguments: (arguments . [
    (string) @name
    (interpolated_string_expression (interpolated_string) @name)
    (field_expression value: (string) @name)
    (call_expression function: (field_expression value: (string) @name))
  ])))
  (infix_expression left: (call_expression function: (identifier) @_call arguments: (arguments . (string) @name)) operator: (operator_identifier))
  (assignment_expression left: (call_expression function: (identifier) @_call arguments: (arguments . (string) @name)))
] @test (#match? @_call "^(test[FMZ]?|it|they|property|[Ss]cenario|ignore|pureTest|loggedTest)$"))
; MUnit's fixtures: `files.test("…") { file => … }`.
((call_expression function: (call_expression function: (field_expression field: (identifier) @_call) arguments: (arguments . (string) @name))) @test
  (#eq? @_call "test"))
((call_expression function: (call_expression function: (identifier) @_call arguments: (arguments . (string) @name))) @suite
  (#match? @_call "^(describe|suite|suiteAll|[Ff]eature)$"))

; ScalaTest and specs2: `"…" in { … }`.
((infix_expression
  left: [(string) @name (interpolated_string_expression (interpolated_string) @name) (infix_expression right: (string) @name)]
  operator: (identifier) @_word) @test
  (#any-of? @_word "in" "ignore"))
((infix_expression
  left: (infix_expression left: [(string) @name (infix_expression right: (string) @name)] operator: (identifier) @_tagged)
  operator: (identifier) @_word) @test
  (#eq? @_tagged "taggedAs") (#any-of? @_word "in" "ignore"))
((infix_expression left: (string) @name operator: (_) @_word right: (block)) @suite
  (#any-of? @_word "should" "must" "can" "when" "which" "-" ">>"))

[(class_definition) (object_definition) (trait_definition)] @suite
(_ (extends_clause [(type_identifier) (generic_type) (stable_type_identifier)] @base)) @heir

; when: ignore
((call_expression function: (call_expression) @_call) @skip (#match? @_call "^ignore\\(|^\\w+\\(\".*\"\\.ignore\\b"))
((infix_expression operator: (identifier) @_word) @skip (#eq? @_word "ignore"))
((infix_expression) @skip (#match? @skip "^ignore +(should|must|can) "))

; when: >>
((infix_expression left: (string) @name operator: (_) @_word right: (block) @_body) @test
  (#eq? @_word ">>") (#not-match? @_body "\" *(>>|in) "))

; when: @Test @ParameterizedTest .Test
; JUnit
((function_definition (annotation name: (_) @_mark)) @test (#match? @_mark "(^|\\.)(Parameterized)?Test$"))
((function_definition (annotation name: (_) @_mark)) @skip (#match? @_mark "(^|\\.)(Ignore|Disabled)$"))
