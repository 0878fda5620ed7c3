; A pattern that looks inside a `function_declaration` is slow to compile, so its text is matched instead.
(class_declaration) @suite
(class_declaration (inheritance_specifier) @base) @heir

; XCTest
([(class_declaration name: (_) @_class body: (class_body (function_declaration) @test))
  (class_declaration (inheritance_specifier) @_class body: (class_body (function_declaration) @test))]
  (#match? @_class "Test")
  (#match? @test "^(@\\w+(\\(.*\\))?\\s+|(public|final|override|internal)\\s+)*func\\s+test\\w*\\s*\\(\\)"))
((function_declaration) @skip (#match? @skip "^[^{]*\\{\\s*throw XCTSkip\\b"))

; Swift Testing
; when: @Test .Test
((_ . (modifiers (attribute (user_type) @_mark))) @test (#match? @_mark "^(Testing\\.)?Test$"))
((_ . (modifiers (attribute (user_type) @_mark . (line_string_literal) @title))) @test (#eq? @_mark "Test"))
((_ . (modifiers (attribute) @_mark)) @skip (#match? @_mark "^@(Test|Suite)\\([\\s\\S]*\\.disabled\\((?!if:)"))

; Quick
; when: it("
((_ . (simple_identifier) @_call . (call_suffix (value_arguments . (value_argument (line_string_literal) @name)) (lambda_literal))) @test
  (#match? @_call "^[xf]?it$"))
((_ . (simple_identifier) @_call . (call_suffix (value_arguments . (value_argument (line_string_literal) @name)) (lambda_literal))) @suite
  (#match? @_call "^[xf]?(describe|context)$"))
((call_expression) @skip (#match? @skip "^x(it|describe|context)\\("))
