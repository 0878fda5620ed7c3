(declarations (bind name: (_) @name . match: (match . expression: (literal) @value) .))
