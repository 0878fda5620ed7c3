from module_harness.syntax.reading import read_definitions
from tests.syntax.samples import LANGUAGES


def texts(code, language):
    return [code[found.start : found.end] for found in read_definitions(code.encode(), LANGUAGES.named(language))]


def test_wrapper_of_several_names_belongs_to_none():
    assert texts("export const a = 1, b = 2;\nexport const c = 3;\n", "typescript") == [
        "a = 1",
        "b = 2",
        "export const c = 3;",
    ]


def test_comment_after_a_body_is_left_out():
    assert texts("def a():\n    pass\n    # Later.\n", "python") == ["def a():\n    pass"]


def test_macro_hidden_by_a_repair_belongs_to_its_definition():
    code = "int first;\nSTORE_EXPORT const char *store_name(void);\n"
    assert texts(code, "c-header")[1] == "STORE_EXPORT const char *store_name(void);"
