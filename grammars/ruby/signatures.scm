; allows: constructors extensions shared-names members
; base: * = object_id itself tap then yield_self public_send singleton_class method methods public_method enum_for to_enum
; base: * = instance_variables instance_variable_get instance_variable_set instance_variable_defined? instance_eval instance_exec
; base: * = ancestors superclass subclasses constants const_get const_defined? instance_method instance_methods method_defined?
; base: * = include? class_eval define_method pretty_print pretty_inspect to_json to_yaml as_json present? blank? presence try
; base: Object Forwardable self =
; base: Singleton = instance
; base: Comparable = between? clamp
; base: Exception StandardError RuntimeError ArgumentError = message full_message detailed_message exception cause
; base: Exception StandardError RuntimeError ArgumentError = backtrace backtrace_locations set_backtrace

[(method name: (_) @name parameters: (_) @parameters) (singleton_method name: (_) @name parameters: (_) @parameters)]
[(method !parameters "def" @parameters name: (_) @name) (singleton_method !parameters "def" @parameters name: (_) @name)]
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
((call method: (_) @_call arguments: (argument_list [(splat_argument) (identifier)] @open)) (#match? @_call "attr|delegat|^alias_method$"))
((call receiver: (constant) @open method: (_) @_call) (#match? @_call "^(include|extend|prepend|send|class_eval|define_method)$"))
((call receiver: (constant) @open) (#any-of? @open "Struct" "Data" "Class"))
; A built-in class that the file reopens.
((class name: (constant) @open) (#match? @open "^(Array|Class|Date|File|Float|Hash|Integer|IO|Module|\\w+Class|Numeric|Object|Proc|Range|Regexp|Set|String|Symbol|Time)$"))
((module name: (constant) @open) (#any-of? @open "Comparable" "Enumerable" "Kernel"))

(assignment left: (constant) @name right: (call !arguments receiver: (string) @value method: (_) @_freeze) (#eq? @_freeze "freeze"))
(assignment left: (constant) @name right: [(integer) (float) (string) (simple_symbol) (true) (false) (unary)] @value)
