; allows: named-arguments constructors members
; base: object ABC Generic Protocol TypedDict = register mro get keys values items pop update copy setdefault
; base: Enum IntEnum Flag IntFlag = name value
; base: NamedTuple = count index _asdict _replace _fields _make _field_defaults
; base: Exception BaseException ValueError RuntimeError TypeError KeyError LookupError = args add_note with_traceback

(function_definition name: (_) @name parameters: (_) @parameters)
(lambda_parameters) @parameters
(parameters [
  (identifier) @parameter
  (typed_parameter . (identifier) @parameter)
  (default_parameter name: (_) @parameter)
  (typed_default_parameter name: (_) @parameter)
])
(list_splat_pattern (identifier) @parameter) @parameter.rest
(dictionary_splat_pattern (identifier) @parameter) @parameter.keywords
(class_definition body: (block (function_definition parameters: (parameters . (identifier) @parameter.receiver))))
((function_definition name: (_) @name @not-constructor) (#any-of? @name "__post_init__" "__del__"))

; Any other decorator may change what callers pass, or add members.
(decorated_definition (decorator) @_mark definition: (_ name: (_) @name) @opaque
  (#not-match? @_mark "^@(\\w+\\.)?(staticmethod|classmethod|abstractmethod|overload|override|final|cache|lru_cache|(async)?contextmanager|total_ordering)\\b"))
(decorated_definition (decorator) @_mark definition: (class_definition) @open
  (#not-match? @_mark "^@(\\w+\\.)?(dataclass|final|unique|runtime_checkable|total_ordering)\\b"))

(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call) (list_splat)] @base))
(class_definition name: (_) @name superclasses: (argument_list (keyword_argument) @open @opaque) (#not-match? @open "ABCMeta$|^total"))
((function_definition name: (_) @open) (#any-of? @open "__getattr__" "__getattribute__" "__init_subclass__"))
((call function: (_) @open) (#match? @open "^setattr$|__setattr__$|^vars$|^locals$"))
((attribute attribute: (_) @open) (#eq? @open "__dict__"))

((assignment left: (identifier) @name right: (_) @value) (#match? @name "^_*[A-Z][^a-z]*$"))
(module (import_from_statement module_name: (_) @passed-on (wildcard_import)))

(function_definition body: (block (expression_statement (assignment left: (identifier) @data))))
(for_statement left: (identifier) @data)
(assignment left: [(identifier) @data (attribute attribute: (_) @data)] right: [(integer) (float) (string) (true) (false) (list) (dictionary)])
((assignment left: (identifier) @data type: (_) @_type) (#match? @_type "^(int|float|str|bytes|bool|list|dict|set|tuple)\\b"))
