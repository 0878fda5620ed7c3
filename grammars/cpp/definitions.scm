; No other file can use the macros of this one, nor what is `static` or `const` outside a class.
[(preproc_def) (preproc_function_def)] @visibility.private
((declaration) @visibility.private (#match? @visibility.private "^(static|const|constexpr)\\b"))
