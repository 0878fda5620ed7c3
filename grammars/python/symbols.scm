(function_definition) @definition.function
(class_definition body: (_) @descend) @definition.class
(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)])) @definition.type

; Only an upper-case variable is public without `__all__`.
(assignment left: [(identifier) @name (pattern_list (identifier) @name) (tuple_pattern (identifier) @name) (list_pattern (identifier) @name)]
  (#match? @name "^[A-ZÀ-ÞΑ-ΩА-Я][^a-z]*$")) @definition.constant
(assignment right: (call function: (_) @_maker) (#match? @_maker "(TypeVar|TypeVarTuple|ParamSpec)$")) @visibility.private
(assignment right: (assignment left: (identifier) @name) (#match? @name "^[A-ZÀ-ÞΑ-ΩА-Я][^a-z]*$")) @definition.constant
((expression_statement (assignment left: (_) @_names)) @descend (#not-match? @_names "^[a-z_]\\w*$"))
(expression_statement (assignment right: (assignment))) @descend

[
  (decorated_definition) (block) (if_statement) (elif_clause) (else_clause)
  (try_statement) (except_clause) (finally_clause) (with_statement)
] @descend

; `import a as a` is the mark of a deliberate re-export.
[(import_statement (aliased_import)) (import_from_statement (aliased_import))] @descend
(aliased_import name: (_) @_original alias: (_) @name (#eq? @name @_original)) @definition.re-export

((if_statement condition: (_) @_main consequence: (_) @ignore) (#match? @_main "^__name__ *== *.__main__.$"))

; when: override
((decorated_definition (decorator) @_mark) @ignore @role.override (#match? @_mark "^@([\\w.]+\\.)?override\\b"))

; when: fixture
((decorated_definition (decorator) @_mark) @ignore @role.test (#match? @_mark "^@([\\w.]+\\.)?fixture\\b"))

; when: __all__
(expression_statement (assignment)) @descend
(assignment left: [(identifier) @name (pattern_list (identifier) @name) (tuple_pattern (identifier) @name) (list_pattern (identifier) @name)]
  (#not-match? @name "^[A-ZÀ-ÞΑ-ΩА-Я][^a-z]*$")) @definition.variable @visibility.private
(assignment left: (identifier) @_all right: (_) @closed (#eq? @_all "__all__"))
(expression_statement
  (_ left: (identifier) @_all (#eq? @_all "__all__")
     right: [
       (list (string) @listed.public) (tuple (string) @listed.public) (expression_list (string) @listed.public)
       (binary_operator [(list (string) @listed.public) (tuple (string) @listed.public)])
     ]))
(expression_statement
  (call function: (attribute) @_call (#any-of? @_call "__all__.append" "__all__.extend")
    arguments: (_ [(string) @listed.public (list (string) @listed.public) (tuple (string) @listed.public)])))
; Anything but strings makes the list a computed one.
((expression_statement) @open
  (#match? @open "^__all__\\b(?:\\.\\w++|[^=.]*=)(?:[\\s\\\\()\\[\\],+]|\"[^\"]*\"|'[^']*'|#.*)*+."))

; when: :meta
; Sphinx's mark of what is left out of the documentation.
([(function_definition name: (_) @_name body: (block . (expression_statement (string) @_doc)))
  (class_definition name: (_) @_name body: (block . (expression_statement (string) @_doc)))]
  @visibility.internal (#not-match? @_name "^_") (#match? @_doc "(?m)^\\W*:meta private:"))
