[(comment) (haddock)] @comment
((pragma) @ignore (#match? @ignore "^\\{-#\\s*(HLINT|ANN|OPTIONS_HADDOCK|OPTIONS_GHC(\\s+-(W|fno-warn)\\S+)+\\s*#-\\})"))
(exports "," @trailing)
[(integer) (float)] @number
[(string) (char) (quasiquote_body)] @verbatim

; Nesting is by layout. The grammar cannot know an operator's precedence, so only brackets round one token are redundant.
(parens [(variable) (constructor) (literal) (name)]) @parens
[(do) (alternatives) (local_binds) (class_declarations) (instance_declarations) (qualified) (negation) (projection)] @group
(do (_) @statement)
(local_binds (_) @statement)
(declarations (_) @statement)
(class_declarations (_) @statement)
(instance_declarations (_) @statement)
[(alternative) (match) (cpp)] @statement

; Names.
[(variable) (constructor) (name) (operator) (constructor_operator)] @reference
(module_id) @global
(qualified id: (_) @member)
(field_name (variable) @key)

; Scopes. A type variable is known by its first use in a signature.
[(function name: (_)) (lambda)] @scope
(declarations [(function) (bind)] @scope.function)
[(do) (alternative) (let_in) (list_comprehension) (match)] @scope
(declarations (signature type: (_) @pattern) @scope)
(function name: (_) patterns: (_) @parameter)
(lambda patterns: (_) @pattern)
(alternative pattern: (_) @pattern)
(generator pattern: (_) @pattern)
(pattern_guard pattern: (_) @pattern) @declaration
(do (bind pattern: (_) @pattern) @declaration)
(local_binds (bind name: (variable) @local))
(local_binds (function name: (variable) @local @outside))
(let binds: (local_binds (bind name: (variable) @pattern @declaration)))
(view_pattern expression: (_) @value)
[(constructor) (name)] @value
(field_pattern (wildcard)) @reflection
(field_update (wildcard)) @reflection

; Definitions. The order of clauses is behaviour.
(signature) @overloads
(match) @body
(_ binds: (local_binds) @body)
[(data_constructors) (class_declarations) (instance_declarations)] @body
(data_constructors (data_constructor) @item) @sequence
((cpp) @branch.if (#match? @branch.if "^#\\s*if"))
((cpp) @branch.else (#match? @branch.else "^#\\s*el"))
((cpp) @branch.end (#match? @branch.end "^#\\s*endif"))

; Imports. One that lists no names, or hides some, brings in a whole module.
((import module: (_) @import.path names: (_)) @import @import.group (#not-match? @import "\\b(hiding|qualified|as)\\b"))
(import_name . [(variable) (name) (prefix_id)] @import.item @import.name)
(import_name children: (_) @import.all)
((import module: (_) @import.item @import.name alias: (_) @import.alias !names) @import (#match? @import "\\bqualified\\b"))
((import !names) @import @import.all (#not-match? @import "\\bqualified\\b.*\\bas\\b"))
