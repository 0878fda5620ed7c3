; allows: named-arguments constructors members
; base: object ABC Generic Protocol = register mro
; base: TypedDict = clear copy fromkeys get items keys pop popitem setdefault update values
; base: Enum Flag IntEnum IntFlag = name value _value_ _name_ _missing_
; base: int IntEnum IntFlag = as_integer_ratio bit_count bit_length conjugate denominator from_bytes imag numerator real to_bytes
; base: str StrEnum = name value capitalize casefold center count encode endswith expandtabs find format format_map
; base: str StrEnum = index isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable
; base: str StrEnum = isspace istitle isupper join ljust lower lstrip maketrans partition removeprefix removesuffix
; base: str StrEnum = replace rfind rindex rjust rpartition rsplit rstrip split splitlines startswith strip swapcase
; base: str StrEnum = title translate upper zfill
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
  (#not-match? @_mark "^@(\\w+\\.)?(staticmethod|classmethod|abstractmethod|overload|override|final|cache|lru_cache|(async)?contextmanager|total_ordering|dataclass)\\b"))
(decorated_definition (decorator) @_mark definition: (class_definition) @open
  (#not-match? @_mark "^@(\\w+\\.)?(dataclass|final|unique|runtime_checkable|total_ordering)\\b"))

(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call) (list_splat)] @base))
(class_definition name: (_) @name superclasses: (argument_list (keyword_argument) @open @opaque) (#not-match? @open "ABCMeta$|^total"))

((assignment left: (identifier) @name right: (_) @value) (#match? @name "^_*[A-Z][^a-z]*$"))
(module (import_from_statement module_name: (_) @passed-on (wildcard_import)))

(function_definition body: (block (expression_statement (assignment left: (identifier) @data))))
(for_statement left: (identifier) @data)
(assignment left: [(identifier) @data (attribute attribute: (_) @data)] right: [(integer) (float) (string) (true) (false) (list) (dictionary)])
((assignment left: (identifier) @data type: (_) @_type) (#match? @_type "^(int|float|str|bytes|bool|list|dict|set|tuple)\\b"))

; when: __getattr __init_subclass__ setattr vars locals __dict__
((function_definition name: (_) @open) (#any-of? @open "__getattr__" "__getattribute__" "__init_subclass__"))
((call function: (_) @open) (#match? @open "^setattr$|__setattr__$|^vars$|^locals$"))
((call function: (_) @_call arguments: (argument_list . (identifier) @open)) (#eq? @_call "setattr"))
((attribute attribute: (_) @open) (#eq? @open "__dict__"))

; when: dataclass NamedTuple
; The fields are the constructor's parameters, unless something takes one out or moves it.
([
  (decorated_definition (decorator) @_maker definition: (class_definition name: (_) @name body: (_) @parameters))
  (class_definition name: (_) @name superclasses: (_) @_maker body: (_) @parameters)
] (#match? @_maker "^@(dataclasses\\.)?dataclass\\b|^\\((typing\\.)?NamedTuple\\)$")
  (#match? @parameters "(?m)^\\s*\\w+: "))
(decorated_definition (decorator) @_maker definition: (class_definition name: (_) @name superclasses: (_) @opaque)
  (#match? @_maker "dataclass"))
((decorated_definition definition: (class_definition name: (_) @name)) @opaque
  (#match? @opaque "(?s)dataclass.*\\b(ClassVar|KW_ONLY|kw_only|init *=|__init__)"))
(class_definition body: (block (expression_statement (assignment left: (identifier) @parameter type: (_))) @field))
