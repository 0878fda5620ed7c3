(class) @suite

; RSpec, Minitest's specs, Rails and Shoulda. An example without a block is only a note.
((_ . (identifier) @_call . (argument_list . [(string) (chained_string)] @name) . [(do_block) (block)]) @test
  (#match? @_call "^([xf]?(it|specify|example|scenario)|test|should|skip|pending)$"))
((call method: (identifier) @_call arguments: (argument_list . [(string) (constant) (scope_resolution)] @name . (string)? @name) block: (_)) @suite
  (#match? @_call "^[xf]?(describe|context|feature)$"))
((call !receiver method: (identifier) @_call arguments: (argument_list . [(identifier) (call) (element_reference)] @computed) block: (_)) @test
  (#match? @_call "^[xf]?(it|specify)$"))
(class superclass: (superclass (_) @base)) @heir

; By its name, by a tag, or by a first statement without a condition
((call) @skip (#match? @skip "^(x(it|specify|example|scenario|describe|context|feature)|skip|pending)\\b"))
((call) @skip (#match? @skip "^(RSpec\\.)?(it|specify|example|scenario|describe|context|feature)\\b.*, *(:(skip|pending)\\b|(skip|pending): *(true|[\"']))"))
([(method) (call)] @skip (#match? @skip "^(def|it|specify|test|should)\\b.*\\n\\s*(skip|pending|omit)\\b(?!.*\\b(if|unless)\\b)"))

; when: test_
; Minitest and test-unit: the name of the class, of its base or of the module says that it holds tests.
((_ [(constant) (scope_resolution) (superclass)] @_holder (body_statement (method) @test))
  (#match? @_holder "Test|Spec\\b|Case\\b") (#match? @test "^def +test_"))
