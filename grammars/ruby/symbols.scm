; `private` on a line of its own does not reach constants, or methods of the class itself.
(module) @definition.module @visibility.public @descend
(class) @definition.class @visibility.public @descend
(singleton_class) @scope @descend
(method) @definition.function
(program (singleton_method object: (constant) @owner) @definition.function)
(singleton_method) @definition.function @visibility.public
(alias name: (_) @name (#not-match? @name "^\\$")) @definition.function
[(body_statement) (if) (unless) (then) (else) (elsif) (begin) (rescue) (if_modifier) (unless_modifier)] @descend

((assignment left: [(constant) (scope_resolution)] @name right: (_) @_value) @definition.constant.associated @visibility.public
  (#not-match? @_value "^(::)?((Struct|Class)\\.new|Data\\.define)\\b"))
(assignment left: (left_assignment_list (constant) @name)) @definition.constant.associated @visibility.public

((identifier) @section.public (#match? @section.public "^(public|module_function)$"))
((identifier) @section.protected (#eq? @section.protected "protected"))
((identifier) @section.private (#eq? @section.private "private"))

; Constructors, hooks, and overrides of what every object has
([(method name: (_) @_name) (singleton_method name: (_) @_name) (alias name: (_) @_name)] @ignore
  (#match? @_name "^:?(initialize(_copy|_dup|_clone)?|new|method_missing|respond_to(_missing)?\\?|const_missing|included|extended|prepended|inherited|to_s|inspect|hash|eql\\?|==)$"))

; `memoize def name`
(_ . (identifier) . (argument_list . [(method) (singleton_method)]) @descend)

; `private def name` and `private :name`
; when: private protected public
((_ . (identifier) @_call . (argument_list [(simple_symbol) @listed.private (method name: (_) @listed.private) (singleton_method name: (_) @listed.private)]))
  (#match? @_call "^private(_class_method|_constant)?$"))
((_ . (identifier) @_call . (argument_list [(simple_symbol) @listed.protected (method name: (_) @listed.protected)]))
  (#eq? @_call "protected"))
((_ . (identifier) @_call . (argument_list [(simple_symbol) @listed.public (method name: (_) @listed.public)]))
  (#eq? @_call "public"))

; when: Struct.new Class.new Data.define class_methods _method
((assignment left: [(constant) (scope_resolution)] @name right: (_) @_value) @definition.class @visibility.public @descend
  (#match? @_value "^(::)?((Struct|Class)\\.new|Data\\.define)\\b"))
((call block: (do_block) @descend) @_call @scope (#match? @_call "^(::)?((Struct|Class)\\.new|Data\\.define|class_methods)\\b"))
((_ . (identifier) @_call . (argument_list . (simple_symbol) @name)) @definition.function
  (#match? @_call "^(alias_method|define_method)$"))
