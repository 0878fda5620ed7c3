(comment) @comment
((unary_operator operator: "@" operand: (call target: (identifier) @_name)) @ignore
  (#any-of? @_name "moduledoc" "doc" "typedoc" "dialyzer"))
";" @ignore
"," @trailing
[(integer) (float)] @number
(string) @string @string.indented
[(charlist) (sigil) (char) (quoted_atom) (quoted_keyword)] @verbatim
[(charlist) (sigil)] @string.indented
(interpolation) @interpolation

; Nesting. The brackets round arguments are optional.
[(binary_operator) (unary_operator)] @group
(block) @parens
(block . [(call) (access_call) (list) (map) (tuple)] @atom .)
(arguments) @tuple
(source (_) @statement)
(do_block (_) @statement)
(else_block (_) @statement)
(rescue_block (_) @statement)
(catch_block (_) @statement)
(after_block (_) @statement)
(body (_) @statement)
(block (_) @statement . (_))
(stab_clause) @statement

; Names.
(identifier) @reference
(alias) @global
(atom) @label
((identifier) @self (#eq? @self "__MODULE__"))
(call target: (identifier) @global)
((call target: (identifier) @label) (#match? @label "^(def(macro|guard)?p?|defmodule|if|unless|case|cond|with|for)$"))
(unary_operator operator: "@" operand: (identifier) @global)
(dot right: (identifier) @member)

; Scopes.
((call target: (identifier) @_def) @scope.function (#match? @_def "^(def(macro|guard)?p?|test|setup)$"))
((call target: (identifier) @_def (arguments . [(call (arguments) @parameter) (binary_operator left: (call (arguments) @parameter))]))
  (#match? @_def "^def(macro|guard)?p?$"))
((call target: (identifier) @_call) @scope (#any-of? @_call "for" "with"))
((call target: (identifier) @_call (do_block) @scope) (#any-of? @_call "if" "unless" "try" "quote"))
((call target: (identifier) @_call (do_block (else_block) @outside)) (#any-of? @_call "if" "unless"))
(stab_clause) @scope
(anonymous_function (stab_clause left: (_) @pattern))
((call target: (identifier) @_call (do_block (stab_clause left: (_) @pattern))) (#any-of? @_call "case" "receive"))
[(else_block (stab_clause left: (_) @pattern)) (rescue_block (stab_clause left: (_) @pattern)) (catch_block (stab_clause left: (_) @pattern))]
(binary_operator left: (_) @pattern operator: ["=" "<-"]) @declaration
(binary_operator operator: ["when" "::" "\\\\"] right: (_) @value)
(unary_operator operator: "^") @value
((call target: (identifier) @_call) @reflection (#any-of? @_call "binding" "var!"))
((sigil (sigil_name) @_name) @reflection (#any-of? @_name "H" "E" "L"))

; Definitions. The order of clauses is behaviour.
(source) @self.implicit
(do_block) @body
((pair key: (keyword) @_key value: (_) @body) (#match? @_key "^do:"))
(unary_operator operator: "@" operand: (call (arguments) @body))
((call target: (identifier) @_call (do_block) @held) @holder @keep (#any-of? @_call "if" "unless" "for"))
(else_block . (_) @held) @holder @keep

; Imports.
((call target: (identifier) @_call (arguments . (alias) @import.item @import.name .)) @import (#eq? @_call "alias"))
((call target: (identifier) @_call
  (arguments . (alias) @import.item @import.name . (keywords . (pair key: (_) @_key value: (alias) @import.alias) .) .)) @import
  (#eq? @_call "alias") (#match? @_key "^as:"))
((call target: (identifier) @_call (arguments . (dot left: (_) @import.path right: (tuple)) @import.group .)) @import
  (#eq? @_call "alias"))
(dot right: (tuple (alias) @import.item @import.name))
