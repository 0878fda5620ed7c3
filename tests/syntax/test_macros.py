import pytest

from module_harness.syntax.reading import read_facts
from tests.syntax.samples import LANGUAGES

NAMESPACE = "#define {0} {1}\n#define NS_END {2}\n{0}\nvoid inner() {{}}\nNS_END\n"


def levels_of(code):
    facts = read_facts(f"{code}void outer() {{}}\n".encode(), LANGUAGES.named("cpp"))
    assert facts.error_line is None
    return {symbol.name.rpartition(".")[2]: symbol.visibility for symbol in facts.symbols}


@pytest.mark.parametrize(
    ("code", "level"),
    [
        (NAMESPACE.format("LIB_NS_BEGIN", "namespace lib { \\\n namespace {", "} }"), "private"),
        (NAMESPACE.format("LIB_IMPL_NS_BEGIN", "namespace lib { namespace impl {", "} } // lib"), "internal"),
        (NAMESPACE.format("LIB_NS_BEGIN", "namespace lib { inline namespace v1 {", "}}"), "public"),
        ("#define IMPL_PRIVATE private\nstruct A {\nIMPL_PRIVATE:\n  void inner();\n};\n", "private"),
        ("#define HEIRS_ONLY protected:\nstruct A {\nHEIRS_ONLY\n  void inner();\n};\n", "protected"),
        ("#define MEMBERS(T) private: T(int); public: T();\nclass A {\n  MEMBERS(A);\n  void inner();\n};\n", "public"),
        ("#ifdef TEST\n#define STATIC\n#else\n#define STATIC static\n#endif\nSTATIC void inner() {}\n", "private"),
        ("#define Const const\nstatic Const double\nrates[] = {1};\nvoid inner() {}\n", "public"),
    ],
)
def test_macro_opens_a_namespace_or_a_section(code, level):
    levels = levels_of(code)
    assert (levels["inner"], levels["outer"]) == (level, "public")


@pytest.mark.parametrize(
    "code",
    [
        NAMESPACE.format("NS", "namespace {", "}"),
        "#define LOOP for (;;) {\n#define DONE }\nvoid inner() {\n  LOOP\n  DONE\n}\n",
    ],
)
def test_macros_that_do_not_pair_up_are_left(code):
    assert levels_of(code)["outer"] == "public"


def test_macro_with_many_namespaces_is_read_at_once():
    value = "namespace a { " * 100
    assert levels_of(f"#define MANY_NAMESPACES {value};\n") == {"outer": "public"}
