; allows: constructors extensions shared-names

[(method name: (_) @name parameters: (_) @parameters) (singleton_method name: (_) @name parameters: (_) @parameters)]
(method_parameters [(identifier) @parameter (_ name: (_) @parameter)])
(splat_parameter) @parameter.rest
(hash_splat_parameter) @parameter.keywords
(keyword_parameter) @parameter.keyword
(keyword_parameter value: (_) @parameter.default)
(block_parameter) @parameter.optional
((method name: (_) @name @not-constructor) (#match? @name "^initialize_"))

(superclass (_) @base)
((call method: (_) @_call arguments: (argument_list (_) @base)) (#any-of? @_call "include" "extend" "prepend"))
((method name: (_) @open) (#any-of? @open "method_missing"))
((call method: (_) @open) (#any-of? @open "define_method" "define_singleton_method" "class_eval" "module_eval" "const_set"))

(assignment left: (constant) @name right: (call !arguments receiver: (string) @value method: (_) @_freeze) (#eq? @_freeze "freeze"))
(assignment left: (constant) @name right: [(integer) (float) (string) (simple_symbol) (true) (false) (unary)] @value)
