((call target: (identifier) @_def (arguments . [
    (call target: (identifier) @name (arguments) @parameters)
    (binary_operator left: (call target: (identifier) @name (arguments) @parameters) operator: "when")
  ]))
  (#any-of? @_def "def" "defp" "defmacro" "defmacrop" "defguard" "defguardp" "defdelegate"))
(arguments (identifier) @parameter)
(arguments (binary_operator left: (identifier) @parameter operator: "\\\\" right: (_) @parameter.default))

; `use` defines what it likes.
((call target: (identifier) @open) (#eq? @open "use"))
(unary_operator operator: "@" operand: (call target: (identifier) @name (arguments . (_) @value .)))
