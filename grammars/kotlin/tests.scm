((function_declaration (modifiers (annotation) @_mark)) @test
  (#match? @_mark "^@([\\w.]+\\.)?(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)\\b"))
(class_declaration) @suite
(class_declaration (delegation_specifiers (delegation_specifier) @base)) @heir

; when: DisplayName Disabled Ignore
([(function_declaration (modifiers (annotation (constructor_invocation (user_type) @_mark (value_arguments (_ (string_literal) @title))))))
  (class_declaration (modifiers (annotation (constructor_invocation (user_type) @_mark (value_arguments (_ (string_literal) @title))))))] @suite
  (#eq? @_mark "DisplayName"))
; language.toml turns an annotation at the start of a line into a call.
((source_file (call_expression (identifier) @_mark (value_arguments (_ (string_literal) @title))) . (class_declaration) @suite)
  (#match? @_mark "^.DisplayName$"))
((_ . (modifiers (annotation) @_mark)) @skip (#match? @_mark "^@([\\w.]+\\.)?(Disabled|Ignore)\\b"))

; when: kotest kotlintest spek Spec(
(call_expression . (string_literal) @name (annotated_lambda)) @test
((call_expression (call_expression (identifier) @_call (value_arguments . (_ (string_literal) @name))) (annotated_lambda)) @test
  (#match? @_call "^x?(test|it|should|[tT]hen|scenario|expect)$"))
((call_expression (call_expression (identifier) @_call (value_arguments . (_ (string_literal) @name))) (annotated_lambda)) @suite
  (#match? @_call "^x?(describe|context|[gG]iven|When|feature)$"))
((call_expression (call_expression (identifier) @_call) (annotated_lambda)) @skip
  (#match? @_call "^x(test|it|should|then|scenario|describe|context|given)$"))
((call_expression (call_expression (navigation_expression
  [(string_literal) @name (call_expression (value_arguments . (_ (string_literal) @name)))] (identifier) @_call)) (annotated_lambda)) @test
  (#eq? @_call "config"))
((call_expression . (string_literal) @_name (annotated_lambda)) @skip (#match? @_name "^\"!"))
