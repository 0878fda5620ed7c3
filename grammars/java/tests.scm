((method_declaration (modifiers (_ name: (_) @_mark))) @test
  (#match? @_mark "(^|\\.)(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property|RetryingTest|CartesianTest|ArchTest)$"))
([(method_declaration (modifiers (annotation name: (_) @_mark arguments: (_ (string_literal) @title))))
  (class_declaration (modifiers (annotation name: (_) @_mark arguments: (_ (string_literal) @title))))] @suite
  (#eq? @_mark "DisplayName"))

; JUnit 3
((class_declaration superclass: (_) @_base body: (class_body
  (method_declaration (modifiers "public") name: (_) @name parameters: (_) @_parameters) @test))
  (#match? @_base "Test") (#match? @name "^test") (#eq? @_parameters "()"))

; TestNG takes each public method of a marked class.
((class_declaration (modifiers (_ name: (_) @_mark)) body: (class_body (method_declaration (modifiers) @_modifiers) @test))
  (#eq? @_mark "Test") (#eq? @_modifiers "public"))

[(class_declaration body: (_) @descend) (record_declaration body: (_) @descend) (interface_declaration body: (_) @descend)] @suite

((_ . (modifiers [(annotation) (marker_annotation)] @_mark)) @skip
  (#match? @_mark "^@([\\w.]+\\.)?(Disabled\\b|Ignore\\b|Test\\(.*enabled *= *false)"))

; when: extends implements
(class_declaration superclass: (superclass (_) @base)) @heir
(class_declaration interfaces: (super_interfaces (type_list (_) @base))) @heir
(interface_declaration (extends_interfaces (type_list (_) @base))) @heir
