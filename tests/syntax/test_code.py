"""What holds of fingerprints in any language. The cases for each language are in test_code_samples.py."""

import time

import pytest

from module_harness.languages.registry import Registry
from module_harness.model.errors import LanguageError
from module_harness.model.fingerprint import TOP
from module_harness.syntax.reading import read_code


def read(text, path="a.py"):
    return read_code(text.encode(), Registry().for_path(path))


def changed(before, after, field="exact"):
    shared = before.prints.keys() & after.prints.keys()
    return {name for name in shared if getattr(before.prints[name], field) != getattr(after.prints[name], field)}


def own_language(folder, tokens=None):
    """Python's grammar, with none of its queries."""
    (folder / "symbols.scm").write_text("(function_definition) @definition.function")
    if tokens:
        (folder / "tokens.scm").write_text(tokens)
    return Registry().for_path("a.py")._replace(name="own", folders=(str(folder),))


def test_member_is_left_out_of_its_type():
    before = read("class A:\n    size = 1\n    def get(self):\n        return 1\n")
    assert changed(before, read("class A:\n    size = 1\n    def get(self):\n        return 2\n")) == {"A.get"}
    assert changed(before, read("class A:\n    def put(self): ...\n    size = 1\n")) == set()
    assert changed(before, read("class A:\n    size = 1\n    room = 1\n")) == {"A"}


def test_each_later_part_of_a_dotted_pattern_is_a_member():
    text = "def f(x):\n    {0} = x\n    match {0}:\n        case a.b.c.d:\n            return 1\n"
    found = read(text.format("c")).prints["f"]
    assert {(use.qualifier, use.name) for use in found.uses} == {("", "a"), ("a", "b"), ("b", "c"), ("c", "d")}
    assert found.exact == read(text.format("local")).prints["f"].exact


def test_adding_an_impl_is_no_change_to_its_type():
    struct = "pub struct A;\n"
    assert changed(read(struct, "a.rs"), read(struct + "impl A { const B: u8 = 1; fn c() {} }", "a.rs")) == set()


def test_moving_a_definition_changes_nothing():
    items = ["use a::*;", "fn f() {}", "impl A { fn g() {} }", "start!();", "impl A { fn h() {} }", "struct A;"]
    moved = ["struct A;", "use a::*;", "impl A { fn h() {} fn g() {} }", "start!();", "fn f() {}"]
    assert read("\n".join(moved), "a.rs") == read("\n".join(items), "a.rs")


def test_imports_that_are_accounted_for_leave_the_top_alone():
    before = read("import a\nstart()\n")
    after = read("import b, a\nif TYPE_CHECKING:\n    from c import D\nstart()\n")
    assert changed(before, after) == set()
    assert after.imports == {"a": ("a",), "b": ("b",), "D": ("c", "D")}


def test_import_with_a_fallback_stays_in_its_place():
    text = "try:\n    import {} as json\nexcept ImportError:\n    import {} as json\n"
    assert changed(read(text.format("fast", "slow")), read(text.format("slow", "fast"))) == {TOP}


def test_import_in_a_function_is_only_its_tokens():
    before = read("def f():\n    from a import b\n    return b\n")
    assert before.imports == {}
    assert changed(before, read("def f():\n    from c import b\n    return b\n")) == {"f"}


def test_package_whose_name_cannot_be_guessed_stays_in_the_top():
    text = 'package m\nimport "a/{}-client"\nfunc F() {{ client.Go() }}\n'
    assert changed(read(text.format("one"), "a.go"), read(text.format("two"), "a.go")) == {TOP}


def test_call_to_another_helper_changes_both():
    helpers = "def _a():\n    return 1\ndef _b():\n    return 2\n"
    before = read(helpers + "def f():\n    return _a()\n")
    after = read(helpers + "def f():\n    return _b()\n")
    assert changed(before, after) == changed(before, after, "renamed") == {"f"}
    assert before.prints["_a"].renamed == before.prints["_a"].exact


def test_twin_helpers_are_told_apart_by_name():
    helpers = "_a = []\n_b = []\n"
    before = read(helpers + "def f():\n    return _a\n")
    assert changed(before, read(helpers + "def f():\n    return _b\n"), "renamed") == {"f"}


def test_public_rename_changes_its_callers():
    text = "def {0}():\n    return 1\ndef f():\n    return {0}()\n"
    assert changed(read(text.format("a")), read(text.format("b")), "renamed") == {"f"}


def test_method_is_not_the_global_of_its_name():
    text = "class A:\n    def {0}(self):\n        return {0}()\n"
    assert read(text.format("open")).prints["A.open"].exact != read(text.format("exit")).prints["A.exit"].exact


def test_signature_leaves_out_the_body_and_an_unused_mark():
    before = read("def f(a: int):\n    return 1\n")
    assert changed(before, read("def f(_a: int):\n    return 2\n"), "signature") == set()
    assert changed(before, read("def f(a: str):\n    return 1\n"), "signature") == {"f"}


def test_variable_that_tests_share_keeps_its_name():
    text = "describe('a', () => {{\n  for (const [{}] of all) {{\n    it('b', () => use(x))\n  }}\n}})\n"
    assert changed(read(text.format("x, y"), "a.test.js"), read(text.format("y, x"), "a.test.js"))


def test_words_are_as_written():
    found = read("def f(a):\n    b = a.size  # Never.\n    return b, 1.50, 'too\\nLong, a'\n").prints["f"]
    assert found.words == ("1.50", "Long", "a", "b", "f", "size", "too")


def test_broken_text_counts():
    text = "def f(:\n    return ((1 {} '{}'\n"
    assert changed(read(text.format("+", "a b")), read(text.format("-", "a b")))
    assert changed(read(text.format("+", "a b")), read(text.format("+", "a  b")))


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.kt", "class A\n  {} constructor(a: Int)\n"),
        ("a.h", "class {}_API A {{ int a; }};\n"),
        ("a.swift", 'func f() {{\n#error("{}")\n}}\n'),
    ],
)
def test_repaired_text_counts(path, text):
    words = ("ONE", "TWO") if path == "a.h" else ("private", "public")
    assert changed(read(text.format(words[0]), path), read(text.format(words[1]), path))


def test_deep_nesting_gives_fingerprints():
    text = "const a = " + "f([" * 2500 + "'{}'" + "])" * 2500
    assert changed(read(text.format("a b"), "a.js"), read(text.format("a  b"), "a.js")) == {"a"}


def test_own_language_needs_no_token_query(tmp_path):
    language = own_language(tmp_path)
    text = "def f(a):\n    if a:\n        g('a b')\n        h(a + 1)\n"

    def exact(old, new):
        return read_code(text.replace(old, new).encode(), language).prints["f"].exact

    before = exact("", "")
    assert exact("h(a + 1)", "h(  # Why.\n a+1)") == before
    assert before not in (exact("a b", "a  b"), exact("        h", "    h"), exact("+", "-"))


def test_capture_without_its_partner_is_named(tmp_path):
    language = own_language(tmp_path, "(function_definition) @holder")
    with pytest.raises(LanguageError, match="`@holder` needs `@held`"):
        read_code(b"def f(): ...", language)


def test_time_does_not_grow_with_the_square():
    def seconds(count):
        text = "".join(f"def _f{index}(a):\n    return _f{index * 7 % count}(a) + {index}\n" for index in range(count))
        start = time.process_time()
        assert len(read(text).prints) == count + 1
        return time.process_time() - start

    # Ten times is the aim. The margin is for a busy machine, and a square would be a hundred.
    assert seconds(5000) < 30 * seconds(500)


def test_output_of_a_go_example_counts():
    code = b"package p\n\nfunc Example() {\n\t// Prints.\n\tshow()\n\t// Output:\n\t// one\n}\n"
    go = Registry().named("go")
    assert read_code(code.replace(b"one", b"two"), go) != read_code(code, go)
    assert read_code(code.replace(b"Prints", b"Shows"), go) == read_code(code, go)
