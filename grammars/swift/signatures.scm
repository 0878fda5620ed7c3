; allows: named-arguments constructors overloads extensions shared-names members
; base: * = self Type init rawValue RawValue hashValue hash
; base: Equatable Hashable Comparable Sendable AnyObject Int String = description
; base: CustomStringConvertible CustomDebugStringConvertible Identifiable = description debugDescription id ID
; base: Error CaseIterable Codable Decodable Encodable = localizedDescription allCases encode CodingKeys

[(function_declaration name: (simple_identifier) @name) (protocol_function_declaration name: (simple_identifier) @name)] @parameters
(init_declaration "init" @name) @parameters
; Callers know a parameter by its label, which comes first.
((parameter . (simple_identifier) @parameter) (#not-eq? @parameter "_"))
((parameter . (simple_identifier) @_label . (simple_identifier) @parameter @parameter.positional) (#eq? @_label "_"))
; A closure in the last place is written after the brackets.
((parameter) @parameter.optional (#match? @parameter.optional "->|@escaping|Handler|Completion|Callback|Closure|Block"))
; A struct has an initialiser that no one writes, and a class inherits some.
(class_declaration declaration_kind: ["struct" "enum"] @opaque name: (_) @name)
(class_declaration name: (_) @name (inheritance_specifier) @opaque)
(deinit_declaration "deinit" @name @not-constructor)

(inheritance_specifier) @base
(class_declaration (modifiers (attribute) @open) (#not-match? @open "^@(available|MainActor|frozen|objc|usableFromInline)\\b"))
(typealias_declaration) @open

(property_declaration (value_binding_pattern "let") name: (pattern bound_identifier: (_) @name) . (type_annotation)? . value: (_) @value)
(enum_entry name: (_) @name . raw_value: (_) @value)
(statements (property_declaration name: (pattern bound_identifier: (_) @data)))
