; allows: arities members
; base: * = module_info impl_for impl_for! behaviour_info

((call target: (identifier) @_def (arguments . [
    (call target: (identifier) @name (arguments) @parameters)
    (binary_operator left: (call target: (identifier) @name (arguments) @parameters) operator: "when")
  ]))
  (#any-of? @_def "def" "defp" "defmacro" "defmacrop" "defguard" "defguardp" "defdelegate"))
([
  (call target: (identifier) @_def (arguments . (identifier) @name . "," @parameters))
  (call target: (identifier) @_def (arguments . (identifier) @name) (do_block "do" @parameters))
] (#any-of? @_def "def" "defp"))
(arguments (identifier) @parameter)
(arguments (binary_operator left: (identifier) @parameter operator: "\\\\"))
(arguments (binary_operator operator: "\\\\" right: (_) @parameter.default))
; A block is written after the brackets.
((arguments (keywords) @parameter.optional) (#match? @parameter.optional "^do:"))

; `use` defines what it likes, and a name may be worked out.
((call target: (identifier) @open) (#any-of? @open "use" "unquote"))
(unary_operator operator: "@" operand: (call target: (identifier) @name (arguments . (_) @value .)))
