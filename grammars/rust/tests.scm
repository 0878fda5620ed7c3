((attribute_item (attribute . [(identifier) @_name (_ name: (_) @_name)])) @test
  (#match? @_name "^(test|rstest|test_case|test_matrix|quickcheck|proptest|\\w+_test)$"))
((attribute_item (attribute (identifier) @_name)) @skip (#eq? @_name "ignore"))

(mod_item body: (_) @descend) @suite
(macro_invocation (token_tree "{") @embedded)

; when: test! tests!
; Tests that a macro makes from a table, `tests! { name: …, }`, or one at a time, `test!(name, …)`.
(expression_statement (macro_invocation)) @descend
((macro_invocation macro: (identifier) @_macro
  [(token_tree "{" (identifier) @test @name . ":") (token_tree . (identifier) @test @name . ",")])
  (#match? @_macro "(?<!la)tests?$") (#match? @name "^[a-z][a-z0-9_]*$"))

; when: proptest!
; Its parameters, such as `n in 0..9`, are not Rust, so the functions are only tokens.
(expression_statement (macro_invocation)) @descend
((macro_invocation macro: (_) @_macro (token_tree "fn" . (identifier) @test @name) @_body)
  (#match? @_macro "\\bproptest$") (#match? @_body "\\bfn \\w+\\([^{]*\\bin\\b"))
