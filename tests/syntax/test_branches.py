import pytest

from module_harness.syntax.reading import read_facts
from tests.syntax.samples import LANGUAGES

LAST = "int last(void) { return 0; }\n"
SPLITS = {
    "head": "#ifdef WIN32\nint run(wchar_t *name) {\n#else\nint run(char *name) {\n#endif\n  return 0;\n}\n",
    "specifier": "#ifndef WIN32\nextern\n#endif\nint run(void) { return 0; }\n",
    "list": 'int run[] = {\n#include "items.h"\n#define ITEM(a) a,\n  1,\n#undef ITEM\n};\n',
    "enum": 'enum {\n#define OP(a) a,\n#include "ops.h"\n};\nint run;\n',
    "chain": "int run(void) {\n#if A\nif (a) {\n#elif B\nif (b) {\n#endif\n  go();\n}\n}\n",
    "partners": "int run(void) {\n#ifdef A\ngo();\n#else\nif (a) {\n#endif\ngo();\n#if !defined(A)\n}\n#endif\n}\n",
    "else": "int run(void) {\nif (a) { go(); }\n#ifdef B\nelse { stop(); }\n#endif\n}\n",
    "prose": "#if 0\nIt isn't code (at all.\n#else\nint run;\n#endif\n",
    "null directive": "#  // Nothing.\nint run;\n",
}


def facts_of(code, language="c"):
    return read_facts(code.encode(), LANGUAGES.named(language))


def public_names(facts):
    return [symbol.name for symbol in facts.symbols if symbol.visibility == "public"]


@pytest.mark.parametrize("language", ["c", "cpp"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("kind", SPLITS)
def test_directive_inside_a_declaration_is_no_error(kind, line_end, language):
    facts = facts_of((SPLITS[kind] + LAST).replace("\n", line_end), language)
    assert facts.error_line is None
    assert public_names(facts) == ["run", "last"]


def test_whole_branches_all_count():
    code = "struct Jobs {\n#ifdef WIN32\n  static BOOL WINAPI notify();\n#else\n  void signal();\n#endif\n};\n"
    facts = facts_of(code + SPLITS["head"], "cpp")
    assert public_names(facts) == ["Jobs", "Jobs.notify", "Jobs.signal", "run"]


@pytest.mark.parametrize(
    "code",
    [
        "#ifdef A\nint a(void) {\n#else\nint a(void) {}\n#endif\n",
        "#ifdef A\nint a(void) {}\n#else\nint a(void) {\n#endif\n",
        SPLITS["head"] + "int b(void) {\n  if (x) {\n}\n",
        SPLITS["partners"] + "#ifdef B\nint a(void) {}\n#else\nint a(void) {\n#endif\n",
        "#ifdef A\nint a(void) {}\n",
    ],
)
def test_real_error_beside_a_directive_is_reported(code):
    assert facts_of(code + LAST).hiding_error_line is not None
