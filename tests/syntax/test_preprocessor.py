from module_harness.syntax.preprocessor import split_source


def test_directive_in_a_comment_or_string_is_text():
    source = b'/*\n#else\n*/\nauto a = R"x(\n#else\n)x";\nchar b = \'"\';\n#define A \\\n  "//" // why\nint c;\n'
    parts = split_source(source)
    assert [source[start:end] for start, end in parts.directives] == [b'#define A \\\n  "//" ']
    assert [source[start:end] for start, end in parts.comments] == [b"/*\n#else\n*/", b"// why"]
    assert b" ".join(parts.code.split()) == b'auto a = " ; char b = " ; int c;'
    assert len(parts.code) == len(source)
