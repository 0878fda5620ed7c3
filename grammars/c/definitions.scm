; No other file can use the types and macros of this one.
[(type_definition) (struct_specifier) (union_specifier) (enum_specifier) (preproc_def) (preproc_function_def)] @visibility.private
