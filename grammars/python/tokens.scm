(comment) @comment
(pass_statement) @ignore
";" @ignore
"," @trailing
[(integer) (float)] @number

; Strings. One that stands alone is a docstring, unless it runs code.
((expression_statement . [(string) (concatenated_string)] .) @ignore (#not-match? @ignore "^\\w?[fFtT]"))
(string) @string
((string (string_start) @_start) @string.text (#not-match? @_start "[bBtT]"))
((string (string_start) @_start) @string.raw (#match? @_start "[rR]"))
((string (string_start) @_start) @string.format (#match? @_start "[fFtT]"))
(concatenated_string (string) @string.continued . (comment)* . (string) @string.continues)
[(interpolation) (format_expression)] @interpolation
(format_specifier) @verbatim
(interpolation "=") @echo

; Nesting.
[
  (block) (binary_operator) (unary_operator) (not_operator) (boolean_operator) (comparison_operator)
  (conditional_expression) (lambda) (await) (yield) (named_expression) (union_type) (union_pattern)
] @group
(module (_) @statement)
(block (_) @statement)
(parenthesized_expression) @parens
(parenthesized_expression [
  (call) (attribute) (subscript) (list) (dictionary) (set) (concatenated_string) (ellipsis) (as_pattern)
  (list_comprehension) (dictionary_comprehension) (set_comprehension) (generator_expression)
] @atom)
[(tuple) (expression_list) (pattern_list)] @tuple
(tuple_pattern ",") @tuple
((tuple_pattern . (_) .) @parens (#not-match? @parens ",\\s*\\)$"))
(expression_list "," @ignore .)
(pattern_list "," @ignore .)
(subscript "[" . (comment)* . (_) . (comment)* . "," @keep . (comment)* . "]")
(subscript "[" . (tuple "," (expression)) @atom . "]")
(subscript "[" . (tuple "(" . (_) . "," @keep . ")") @atom . "]")
(argument_list . (generator_expression "(" @ignore ")" @ignore) .)
(tuple_pattern [(attribute) (subscript)] @atom)
(except_clause value: (tuple) @atom)
(with_clause ["(" ")" ","] @ignore)
(delete_statement [(tuple) (expression_list)] @atom)
((class_definition superclasses: (_) @ignore) (#match? @ignore "^\\(\\s*\\)$"))
; How the grammar nests a union of types depends on its layout, so a run of `|` is flat.
(binary_operator left: [(_ operator: "|") @atom (parenthesized_expression (_ operator: "|") @atom)] operator: "|")
(union_type (type [(union_type) (_ operator: "|")] @atom))
; The grammar gives `^` and `await` the wrong precedence, so brackets beside them always count.
(binary_operator (parenthesized_expression (_ operator: "^")) @keep operator: "&")
(binary_operator operator: "&" (parenthesized_expression (_ operator: "^")) @keep)
(await (parenthesized_expression (binary_operator)) @keep)

; Names.
(identifier) @reference
(attribute attribute: (_) @member)
(dotted_name "." @_dot . (identifier) @member)
(keyword_argument name: (_) @label)
(keyword_pattern . (identifier) @label)
(class_definition name: (_) @label)
(typed_parameter . (identifier) @typed type: (_) @typed.as)
(typed_default_parameter name: (_) @typed type: (_) @typed.as)
(assignment left: (identifier) @typed type: (_) @typed.as)

; Scopes.
[(function_definition) (lambda)] @scope.function
(class_definition) @scope.members
[(list_comprehension) (dictionary_comprehension) (set_comprehension) (generator_expression)] @scope
(_ body: (_) . (comment)* . (for_in_clause right: (_) @outside))
(function_definition name: (_) @local @outside)
; A decorator may register a function by its name.
((decorated_definition (decorator) @_decorator (function_definition name: (_) @parameter)) (#not-match? @_decorator "wraps\\("))
(parameters) @parameter
(lambda_parameters) @parameter.positional
(class_definition body: (block (function_definition parameters: (parameters "(" . (comment)* . (identifier) @receiver))))
((class_definition body: (block
  (decorated_definition (function_definition parameters: (parameters "(" . (comment)* . (identifier) @receiver))) @_method))
  (#not-match? @_method "@staticmethod"))
(default_parameter value: (_) @value @outside)
(typed_default_parameter value: (_) @value @outside)
(typed_default_parameter type: (_) @value)
(typed_parameter type: (_) @value)
(function_definition type_parameters: (type_parameter (type [(identifier) @parameter.type (_ . (type) @parameter.type)])))
(class_definition type_parameters: (type_parameter (type [(identifier) @parameter.type (_ . (type) @parameter.type)])))
(assignment left: (_) @local)
(augmented_assignment left: (identifier) @local)
(for_statement left: (_) @local)
(for_in_clause left: (_) @local)
[(as_pattern_target) (case_pattern)] @local
(named_expression name: (_) @local.hoisted)
[(attribute) (subscript)] @value
(class_pattern . (dotted_name) @value)
(dotted_name ".") @value
[(global_statement) (nonlocal_statement)] @outer

; Definitions.
(function_definition body: (_) @body)
(class_definition body: (_) @body)
(assignment right: (_) @body)
(type_alias_statement right: (_) @body)
(if_statement consequence: (_) @held) @holder
(elif_clause consequence: (_) @held) @holder
(else_clause body: (_) @held) @holder
(except_clause (block) @held) @holder
(with_statement body: (_) @held) @holder
(module (expression_statement) @amendment)
(module (for_statement body: (_ (expression_statement) @amendment)))
((module (if_statement condition: (_) @_test consequence: (_ (expression_statement) @amendment))) (#not-match? @_test "__main__"))

; Annotations. Those of a class's fields run if a base or a decorator may read them.
(typed_parameter ":" @annotation type: (_) @annotation)
(typed_default_parameter ":" @annotation type: (_) @annotation)
(function_definition "->" @annotation return_type: (_) @annotation)
(function_definition type_parameters: (_) @annotation)
(class_definition type_parameters: (_) @annotation)
(assignment ":" @annotation type: (_) @annotation)
(assignment !right) @annotation
((class_definition superclasses: (_) @_bases body: (block (expression_statement (assignment type: (_)) @runs)))
  (#not-match? @_bases "^\\((?:\\s*(?:\\w+\\.)?(?:object|ABC|Exception|Generic\\[[^\\]]*\\]|metaclass=(?:abc\\.)?ABCMeta)\\s*,?)*\\s*\\)$"))
(decorated_definition (class_definition body: (block (expression_statement (assignment type: (_)) @runs))))
((decorated_definition (decorator) @_decorator (function_definition parameters: (_) @runs "->"? @runs return_type: (_)? @runs))
  (#not-match? @_decorator "^@(?:\\w+\\.)*(?:property|cached_property|setter|getter|deleter|staticmethod|classmethod|abstractmethod|overload|override|final|wraps|cache|lru_cache|contextmanager|asynccontextmanager|fixture|mark\\.\\w+)\\b"))

; Imports. A wildcard is not captured, so it stays as it is written.
(import_statement) @import
(import_statement name: (dotted_name . (identifier) @import.name) @import.item)
(import_statement name: (dotted_name ".") @import.all)
(import_statement name: (aliased_import name: (_) @import.name alias: (_) @import.alias) @import.item)
(import_from_statement module_name: (_) @import.path) @import @import.group
(import_from_statement name: (dotted_name) @import.item @import.name)
(import_from_statement name: (aliased_import name: (_) @import.name alias: (_) @import.alias) @import.item)
(future_import_statement ["(" ")"] @ignore)
(try_statement body: (block [(import_statement) (import_from_statement)] @keep))

; when: cast
((import_from_statement module_name: (_) @_module name: (dotted_name) @provides) (#match? @_module "^typing"))
((import_statement name: [(dotted_name) @_module @provides (aliased_import name: (_) @_module alias: (_) @provides)])
  (#match? @_module "^typing"))
((call
  function: [(identifier) @_cast @needs (attribute object: (_) @needs attribute: (_) @_cast)] @annotation
  arguments: (argument_list "(" @annotation . (comment)* . (expression) @annotation . "," @annotation ")" @annotation))
  (#eq? @_cast "cast"))

; when: TYPE_CHECKING
((if_statement "if" @ignore condition: (_) @ignore @_flag ":" @ignore consequence: (_) @_imports !alternative)
  (#match? @_flag "^(\\w+\\.)?TYPE_CHECKING$") (#match? @_imports "^(?:\\s*+(?:(?:from|import) [^(\\n;#]*+(?:\\((?:#.*+|[^)])*+\\))?|#.*+))*+$"))

; when: overload
((decorated_definition (decorator) @_decorator) @overloads (#match? @_decorator "^@(\\w+\\.)*overload\\b"))

; when: auto(
(class_definition body: (_) @sequence)
(class_definition body: (block (expression_statement (assignment right: (_) @item.value)) @item))
((call function: (_) @_auto) @item.counter (#match? @_auto "^(enum\\.)?auto$"))

; when: locals vars eval exec
((call function: (identifier) @_name) @reflection (#any-of? @_name "locals" "eval" "exec"))
((call) @reflection (#eq? @reflection "vars()"))
