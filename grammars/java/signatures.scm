; allows: constructors overloads shared-names members
; base: * = class this super length equals hashCode toString getClass clone notify notifyAll wait finalize
; base: * = values valueOf name ordinal compareTo getDeclaringClass describeConstable
; base: Object Serializable Cloneable Comparable Closeable AutoCloseable Runnable = close run

[
  (method_declaration name: (_) @name parameters: (_) @parameters)
  (constructor_declaration name: (_) @name parameters: (_) @parameters)
  (record_declaration name: (_) @name parameters: (_) @parameters)
]
(formal_parameter name: (_) @parameter)
(spread_parameter (variable_declarator name: (_) @parameter))
(receiver_parameter) @parameter.receiver

(superclass (_) @base)
[(super_interfaces (type_list (_) @base)) (extends_interfaces (type_list (_) @base))]

(field_declaration (modifiers "final") declarator: (_ name: (_) @name value: (_) @value))
(constant_declaration declarator: (_ name: (_) @name value: (_) @value))

; No variable can be called.
(variable_declarator name: (_) @data)

; when: @
; Lombok adds members and constructors. Other annotation processors can only write new classes.
([
  (class_declaration (modifiers [(marker_annotation) (annotation)] @open @opaque) name: (_) @name)
  (enum_declaration (modifiers [(marker_annotation) (annotation)] @open @opaque) name: (_) @name)
  (record_declaration (modifiers [(marker_annotation) (annotation)] @open @opaque) name: (_) @name)
] (#match? @open "^@(lombok\\.|(Data|Value|Getter|Setter|With|\\w*Builder|\\w+ArgsConstructor|\\w*(Log|log|Slf)\\w*|FieldNameConstants|StandardException|EqualsAndHashCode)\\b)"))
((modifiers [(marker_annotation) (annotation)] @open) (#match? @open "^@([\\w.]+\\.)?(Getter|Setter|With|Delegate|Builder)\\b"))
