; Types.
(type_identifier) @reference
(nested_type_identifier name: (_) @member)
(template_literal_type) @string
(template_type) @interpolation
(property_signature name: (string) @string.key)
(method_signature name: (string) @string.key)
(public_field_definition name: (string) @string.key)
(enum_body name: (string) @string.key)
(enum_assignment name: (string) @string.key)
[
  (union_type) (intersection_type) (function_type) (constructor_type) (conditional_type) (index_type_query)
  (type_query) (readonly_type) (infer_type)
] @group
(parenthesized_type) @parens
(parenthesized_type [
  (generic_type) (array_type) (tuple_type) (object_type) (lookup_type) (literal_type) (nested_type_identifier)
] @atom)
(union_type . "|" @ignore) @atom
(intersection_type . "&" @ignore) @atom
(union_type [(union_type) @atom (parenthesized_type (union_type) @atom)])
(intersection_type [(intersection_type) @atom (parenthesized_type (intersection_type) @atom)])
(object_type "," @ignore)
(object_type (_) @statement)
(interface_body "," @ignore)
(interface_body (_) @statement)
(parenthesized_expression [
  (as_expression) (satisfies_expression) (non_null_expression) (instantiation_expression)
] @atom)

; Annotations. They are the definition in a declaration of a type, and a decorator may read them.
[
  (type_annotation) (type_predicate_annotation) (asserts_annotation) (type_arguments) (type_parameters)
  (implements_clause)
] @annotation
(as_expression "as" @annotation _ @annotation)
(satisfies_expression "satisfies" @annotation _ @annotation)
(non_null_expression "!" @annotation)
(optional_parameter "?" @annotation)
(public_field_definition ["?" "!" "readonly"] @annotation)
(variable_declarator "!" @annotation)
[(type_alias_declaration) (interface_declaration) (ambient_declaration) (abstract_method_signature)] @runs
(required_parameter pattern: (identifier) @typed type: (_) @typed.as)
(optional_parameter pattern: (identifier) @typed type: (_) @typed.as)
(variable_declarator name: (identifier) @typed type: (_) @typed.as)

; Scopes.
[
  (function_signature) (method_signature) (abstract_method_signature) (function_type) (constructor_type)
  (call_signature) (construct_signature)
] @scope.function
[(class_declaration) (abstract_class_declaration) (class) (interface_declaration) (type_alias_declaration)] @scope.members
[(conditional_type) (index_signature)] @scope
(internal_module body: (_) @scope.members)
(module body: (_) @scope.members)
(type_parameter name: (_) @parameter.type)
(infer_type . (type_identifier) @local)
(mapped_type_clause name: (_) @local)
(type_annotation) @value
(required_parameter value: (_) @value)
(optional_parameter value: (_) @value)
(required_parameter [(accessibility_modifier) "readonly"]) @parameter
(optional_parameter [(accessibility_modifier) "readonly"]) @parameter

; Definitions.
[(function_signature) (method_signature) (abstract_method_signature)] @overloads
[(interface_body) (enum_body)] @body
(type_alias_declaration value: (_) @body)
(public_field_definition value: (_) @body)
(enum_body (_) @item) @sequence
(enum_assignment value: (_) @item.value @body)
(import_statement (import_require_clause (identifier) @import.alias source: (_) @import.name) @import.item) @import

; when: @
(public_field_definition (decorator)) @runs
(required_parameter (decorator)) @runs
(class_body (decorator) . (method_definition parameters: (_) @runs return_type: (_)? @runs))
(class_declaration (decorator) body: (class_body (method_definition parameters: (_) @runs)))
(export_statement (decorator) (_ body: (class_body (method_definition parameters: (_) @runs))))
