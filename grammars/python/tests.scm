((function_definition name: (_) @name) @test (#match? @name "^test(_|[A-Z0-9]|$)"))

; A base class from another file is known only by its name.
((class_definition name: (_) @name body: (_) @descend) @suite (#match? @name "Test|Mixin$"))
((class_definition superclasses: (_) @_bases body: (_) @descend) @suite (#match? @_bases "Test|Case\\b"))
[(decorated_definition) (block) (if_statement) (else_clause) (try_statement) (with_statement)] @descend

((decorated_definition (decorator) @_mark) @skip (#match? @_mark "^@([\\w.]+\\.)?skip\\b"))
((decorated_definition (decorator) @_mark) @ignore (#match? @_mark "^@([\\w.]+\\.)?fixture\\b"))
((module (expression_statement (assignment left: (identifier) @_name right: (_) @_mark))) @skip
  (#eq? @_name "pytestmark") (#match? @_mark "mark\\.skip\\b"))

; when: .skip
; Only a skip that always happens.
((function_definition body: (block (expression_statement (call function: (_) @_call)))) @skip
  (#any-of? @_call "pytest.skip" "self.skipTest"))
((class_definition body: (block (expression_statement (assignment left: (identifier) @_name right: (_) @_mark)))) @skip
  (#eq? @_name "pytestmark") (#match? @_mark "mark\\.skip\\b"))

; when: class
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @base)) @heir
; unittest needs only the prefix.
((class_definition superclasses: (_) @_bases body: (block (function_definition name: (_) @name parameters: (_) @_parameters) @test))
  (#match? @_bases "TestCase\\b") (#match? @name "^test[a-z]") (#eq? @_parameters "(self)"))
