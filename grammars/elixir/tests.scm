; A test without a body is only planned.
((call target: (identifier) @_call (arguments . [(string) @name (sigil (quoted_content) @name)]) (do_block)) @test
  (#any-of? @_call "test" "property" "it" "xit" "feature" "test_with_mock"))
((call target: (identifier) @_call (arguments . (string) @name (keywords (pair key: (_) @_key)))) @test
  (#any-of? @_call "test" "property" "it" "xit") (#match? @_key "^do:"))
((call target: (identifier) @_call (arguments . [(identifier) (call) (binary_operator)] @computed) (do_block)) @test
  (#eq? @_call "test"))
((call target: (identifier) @_call (arguments . [(string) (alias)] @name) (do_block)) @suite
  (#any-of? @_call "defmodule" "describe" "context"))

; when: skip xit
((call target: (identifier) @_call) @skip (#eq? @_call "xit"))
((unary_operator operand: (call target: (identifier) @_tag (arguments) @_what)) @skip
  (#eq? @_tag "tag") (#match? @_what "^:skip$|^skip: (true|\")"))
((do_block (unary_operator operand: (call target: (identifier) @_tag (arguments) @_what))) @skip
  (#any-of? @_tag "moduletag" "describetag") (#match? @_what "^:skip$|^skip: (true|\")"))
