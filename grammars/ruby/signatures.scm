; allows: constructors extensions shared-names members
; base: * = define_singleton_method display enum_for instance_eval instance_exec instance_variable_defined?
; base: * = instance_variable_get instance_variable_set instance_variables itself method methods object_id
; base: * = private_methods protected_methods public_method public_methods public_send remove_instance_variable
; base: * = singleton_class singleton_method singleton_methods taint tainted? tap then to_enum trust untaint untrust
; base: * = untrusted? yield_self alias_method ancestors attr autoload autoload? class_eval class_exec
; base: * = class_variable_defined? class_variable_get class_variable_set class_variables const_defined? const_get
; base: * = const_missing const_set const_source_location constants define_method deprecate_constant include?
; base: * = included_modules instance_method instance_methods method_defined? module_eval module_exec
; base: * = private_class_method private_constant private_instance_methods private_method_defined?
; base: * = protected_instance_methods protected_method_defined? public_class_method public_constant
; base: * = public_instance_method public_instance_methods public_method_defined? remove_class_variable
; base: * = remove_method singleton_class? subclasses superclass undef_method pretty_print pretty_inspect to_json
; base: * = to_yaml as_json present? blank? presence try
; base: Enumerable = all? any? chain chunk chunk_while collect collect_concat compact count cycle detect drop
; base: Enumerable = drop_while each_cons each_entry each_slice each_with_index each_with_object entries filter
; base: Enumerable = filter_map find find_all find_index first flat_map grep grep_v group_by include? inject lazy
; base: Enumerable = max max_by member? min min_by minmax minmax_by none? one? partition reduce reject reverse_each
; base: Enumerable = slice_after slice_before slice_when sort sort_by sum take take_while tally to_set uniq zip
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
