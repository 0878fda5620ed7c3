[(namespace_declaration) (file_scoped_namespace_declaration) (declaration_list)] @descend
[(class_declaration) (record_declaration)] @suite @descend
(class_declaration (base_list (_) @base)) @heir

; xUnit, NUnit, MSTest and TUnit, and attributes derived from xUnit's
((method_declaration (attribute_list (attribute name: (_) @_mark))) @test
  (#match? @_mark "(Fact|Theory|(^|\\.)(Test|TestCase|TestCaseSource|(Data)?TestMethod))(Attribute)?$"))
((method_declaration (attribute_list (attribute (attribute_argument_list (attribute_argument name: (_) @_key (string_literal) @title))))) @suite
  (#eq? @_key "DisplayName"))

([(method_declaration (attribute_list (attribute) @_mark)) (class_declaration (attribute_list (attribute) @_mark))] @skip
  (#match? @_mark "^([\\w.]+\\.)?(Ignore|Explicit|Skip)\\b|^[\\w.]*(Fact|Theory)\\(.*\\bSkip *="))
