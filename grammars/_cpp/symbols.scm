[(template_declaration) (field_declaration_list)] @descend

; A namespace is no part of a name.
(namespace_definition body: (_) @descend) @scope
(namespace_definition !name) @visibility.private
((namespace_definition name: (_) @_name) @visibility.internal (#match? @_name "(^|::)(details?|internal|impl)($|::)"))

(class_specifier name: (type_identifier) body: (_) @descend) @definition.class @members.private
[(struct_specifier name: (type_identifier) body: (_) @descend) (union_specifier name: (type_identifier) body: (_) @descend)] @definition.struct
(enum_specifier name: (type_identifier) body: (_)) @definition.enum
(field_declaration) @descend
((declaration) @descend (#match? @descend "^[\\w\\s]*\\b(struct|class|union|enum)\\b[\\w\\s:]*\\{"))
(alias_declaration) @definition.type
(concept_definition) @definition.interface

; In `typedef struct tag { … } name;` both are names of the file.
(type_definition declarator: (_) @declarator) @definition.type
(type_definition type: [
  (struct_specifier name: (_) @name body: (_))
  (union_specifier name: (_) @name body: (_))
  (enum_specifier name: (_) @name body: (_))]) @definition.type

(access_specifier "public") @section.public
(access_specifier "protected") @section.protected
(access_specifier "private") @section.private

((field_declaration declarator: (_) @declarator) @definition.function (#match? @declarator "^[^(=\\[]*\\w\\s*\\((?!\\*)"))

; Operators and overrides belong to an interface that is defined elsewhere.
([(field_declaration declarator: (_) @_declarator) (function_definition declarator: (_) @_declarator) (declaration declarator: (_) @_declarator)] @ignore @role.override
  (#match? @_declarator "^[^(=]*\\boperator\\b|\\)[^()\"]*\\b(override|final)\\b[^()]*$"))
(function_definition (delete_method_clause)) @ignore

; `void Store::get() { … }`. Its access is stated in the class; if that is in another file, it is public until that is read.
((function_definition type: (_) declarator: (_) @declarator) @definition.function @repeat (#match? @declarator "^[^(]*::\\s*\\w+(<[^()]*>)?\\s*\\("))

; `struct Store::Cursor { … };` is as visible as `struct Cursor;` makes it, if that is in this file too.
(_ . "class" name: (_ scope: (_) name: (type_identifier) @provides) body: (_) @descend) @definition.class @members.private @visibility.private
(_ . "struct" name: (_ scope: (_) name: (type_identifier) @provides) body: (_) @descend) @definition.struct @visibility.private
(field_declaration !declarator type: (_ !body name: (_) @needs) @definition.class @mention)

; A static member that cannot change. `const char *name` can.
; when: static
((field_declaration (storage_class_specifier "static") declarator: (_) @declarator) @definition.constant.associated
  (#not-match? @declarator "^[^(=\\[]*(\\boperator\\b|\\w\\s*\\((?!\\*))")
  (#match? @definition.constant.associated "^[^=({]*?\\b(constexpr\\b|const\\b[^*=({]*([=({]|$))"))

; With no `template` before it, `Codec<int>::get` is a member of a specialisation.
; when: >::
([(translation_unit (function_definition declarator: (_) @_declarator) @ignore) (declaration_list (function_definition declarator: (_) @_declarator) @ignore)]
  (#match? @_declarator "^[^(]*>::\\w+\\s*\\("))
