(declarations (bind name: (_) @name . match: (match . expression: (literal) @value) .))
; Its signature is a definition too.
(declarations (signature name: (_) @name) . (bind name: (_) . match: (match . expression: (literal) @value) .))
