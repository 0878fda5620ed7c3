(comment) @comment
((comment) @keep @verbatim (#match? @keep "^#\\s*(frozen_string_literal|encoding):"))
";" @ignore
(argument_list "," @trailing)
(array "," @trailing)
(hash "," @trailing)
[(integer) (float)] @number
(string) @string
((string) @string.plain (#match? @string.plain "^'"))
[(heredoc_body) (regex) (subshell) (character) (delimited_symbol) (bare_string) (bare_symbol) (uninterpreted)] @verbatim
(interpolation) @interpolation

; Nesting. The brackets round arguments and parameters are optional.
[
  (binary) (unary) (conditional) (range) (assignment) (operator_assignment) (if_modifier) (unless_modifier)
  (while_modifier) (until_modifier) (rescue_modifier)
] @group
(parenthesized_statements) @parens
[(argument_list) (method_parameters)] @tuple
((method_parameters) @ignore (#match? @ignore "^\\(\\s*\\)$"))
(program (_) @statement)
(body_statement (_) @statement)
(block_body (_) @statement)
(then (_) @statement)
(else (_) @statement)
(do (_) @statement)
(begin (_) @statement)
(ensure (_) @statement)
(parenthesized_statements (_) @statement . (_))
(if condition: (_) @statement)
(unless condition: (_) @statement)
(elsif condition: (_) @statement)
(when (pattern) @statement)
(rescue exceptions: (_) @statement)

; Names.
[(identifier) (constant) (global_variable)] @reference
(simple_symbol) @label
(hash_key_symbol) @label
(pair !value key: (hash_key_symbol) @shorthand)
(pair key: (hash_key_symbol) ":" @ignore !value)
(self) @self
[(instance_variable) (class_variable)] @member.self
(call !receiver method: (identifier) @global)
(call receiver: (_) method: [(identifier) (constant)] @member)
(scope_resolution name: (_) @member)
(method name: (identifier) @global)
(singleton_method name: (identifier) @global)

; Scopes.
[(method) (singleton_method)] @scope.function
[(block) (do_block) (lambda)] @scope
[(class) (module)] @scope.members
(method_parameters) @parameter
[(block_parameters) (lambda_parameters)] @local
(keyword_parameter name: (_) @parameter)
(keyword_parameter value: (_) @value)
(optional_parameter value: (_) @value)
(assignment left: (identifier) @local.assigned @declaration)
(operator_assignment left: (identifier) @local.assigned @declaration)
(left_assignment_list (identifier) @local.assigned @declaration)
(for pattern: (identifier) @local.assigned @declaration)
(exception_variable (identifier) @local.assigned @declaration)
((identifier) @reflection (#any-of? @reflection "binding" "eval" "local_variables"))

; Definitions.
(program) @self.implicit
(method body: (_) @body)
(singleton_method body: (_) @body)
(class body: (_) @body)
(module body: (_) @body)
(assignment right: (_) @body)
(if consequence: (_) @held) @holder
(unless consequence: (_) @held) @holder
(else . (_) @held) @holder
(singleton_class body: (_) @held) @holder
(program) @visibility
(program [(assignment) (operator_assignment) (binary) (call receiver: (constant))] @amendment)
(class body: (_ [(assignment) (operator_assignment) (binary) (call receiver: (constant))] @amendment))
(module body: (_ [(assignment) (operator_assignment) (binary) (call receiver: (constant))] @amendment))
