; PHPUnit
(class_declaration) @suite
(class_declaration (base_clause (_) @base)) @heir
((class_declaration name: (_) @_class body: (declaration_list (method_declaration name: (_) @name) @test))
  (#match? @_class "(Test|TestCase|Cest)$") (#match? @name "^test") (#not-match? @test "^(#\\[.*\\]\\s*)*(final +)?(private|protected)"))
((class_declaration (base_clause) @_base body: (declaration_list (method_declaration name: (_) @name) @test))
  (#match? @_base "Test") (#match? @name "^test") (#not-match? @test "^(#\\[.*\\]\\s*)*(final +)?(private|protected)"))
((method_declaration attributes: (_) @_marks) @test (#match? @_marks "[\\[,\\s\\\\]Test\\s*[\\],(]"))
(declaration_list (comment) @_doc . (method_declaration) @test (#match? @_doc "@test(\\s|\\*)"))
((method_declaration body: (compound_statement . (expression_statement) @_first)) @skip
  (#match? @_first "^(\\$this->|self::|static::)markTest(Skipped|Incomplete)\\b"))

; Pest. A test without a closure is only a note.
((function_call_expression function: (name) @_call arguments: (arguments . (argument [(string) (encapsed_string)] @name) (argument))) @test
  (#match? @_call "^(it|test)$"))
((function_call_expression function: (name) @_call arguments: (arguments . (argument [(string) (encapsed_string)] @name) (argument))) @suite
  (#eq? @_call "describe"))
((member_call_expression name: (name) @_call) @skip (#match? @_call "^(skip|todo)$"))
