((call target: (identifier) @_def (arguments . (alias) @name)) @definition.module (#eq? @_def "defmodule"))
((call target: (identifier) @_def (do_block) @descend)
  (#any-of? @_def "defmodule" "defprotocol" "if" "unless" "for"))
(else_block) @descend

((call target: (identifier) @_def (arguments . [
    (identifier) @name
    (call target: (identifier) @name)
    (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")
  ])) @definition.function
  (#any-of? @_def "def" "defp" "defdelegate") (#not-eq? @name "unquote"))
((call target: (identifier) @_def (arguments . (binary_operator operator: _ @name))) @definition.function
  (#any-of? @_def "def" "defp" "defmacro" "defmacrop") (#not-eq? @name "when"))
((call target: (identifier) @_def) @visibility.private (#any-of? @_def "defp" "defmacrop" "defguardp"))

; when: defmacro defguard defprotocol
((call target: (identifier) @_def (arguments . [
    (identifier) @name
    (call target: (identifier) @name)
    (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")
  ])) @definition.macro
  (#match? @_def "^def(macro|guard)p?$") (#not-eq? @name "unquote"))
((call target: (identifier) @_def (arguments . (alias) @name)) @definition.interface (#eq? @_def "defprotocol"))

; when: @type @opaque
((unary_operator operand: (call target: (identifier) @_def (arguments
    (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "::"))) @definition.type)
  (#any-of? @_def "type" "opaque"))

; when: @callback @macrocallback
((unary_operator operand: (call target: (identifier) @_def (arguments (binary_operator left: [
    (identifier) @name
    (call target: (identifier) @name)
    (binary_operator left: (call target: (identifier) @name))
  ]))) @definition.function)
  (#any-of? @_def "callback" "macrocallback"))

; when: @impl
; `@impl` stands before one clause and speaks for all of them, so it goes by name.
; Up to four nodes may come between: a `*` here takes cubic time in a long run of attributes.
((unary_operator) @_mark
  . [(unary_operator) (comment)]? . [(unary_operator) (comment)]? . [(unary_operator) (comment)]? . [(unary_operator) (comment)]?
  . (call (arguments . [
    (identifier) @listed.private
    (call target: (identifier) @listed.private)
    (binary_operator left: (call target: (identifier) @listed.private) operator: "when")
  ])) @role.override
  (#match? @_mark "^@impl (?!false)"))
