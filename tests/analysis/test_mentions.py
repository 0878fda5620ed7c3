import pytest

from tests.samples import CODE, drift, module


def mentioned(entry):
    return [symbol.name for symbol in drift(module([entry], code=CODE)).symbols if symbol.mentioned]


@pytest.mark.parametrize(
    ("entry", "symbols"),
    [
        ("`run` goes", ["run"]),
        ("**`MAX = 8`** bounds it", ["MAX"]),
        ("calls run() twice", ["run"]),
        ("run: goes", ["run"]),
        ("then read_all ends", ["read_all"]),
        ("an OtherStore waits", ["OtherStore"]),
        ("`get_*` read", ["get_one"]),
        ("`async def run(a)`", ["run"]),
        ("`Store::new()`", ["Store", "Store.new"]),
        ("`Store[T].new`", ["Store", "Store.new"]),
        ("{@link run}", ["run"]),
        ("`<Store />`", ["Store"]),
        ("`.new()`", ["Store.new", "OtherStore.new"]),
    ],
)
def test_mention_forms_are_accepted(entry, symbols):
    assert mentioned(entry) == symbols


@pytest.mark.parametrize("entry", ["We run a new Store", "`cargo run`", "`Map.new()`", "`RUN`", "`*`", "`run`: TODO"])
def test_plain_words_mention_nothing(entry):
    assert mentioned(entry) == []


def test_type_named_as_its_file_is_still_a_type():
    symbols = drift(module(["`Store.new`"], code=CODE), "store.py").symbols
    assert [symbol.name for symbol in symbols if symbol.mentioned] == ["Store", "Store.new"]


@pytest.mark.parametrize(("entry", "is_mentioned"), [("`Timer.after(delay)`", True), ("`Clock.after(delay)`", False)])
def test_table_of_a_module_is_known_by_the_files_name(entry, is_mentioned):
    text = f"-- # Module: m\n-- ## Spec\n-- - {entry} waits.\nlocal M = {{}}\nfunction M.after(delay) end\nreturn M\n"
    assert [symbol.mentioned for symbol in drift(text, "timer.lua").symbols] == [is_mentioned]


@pytest.mark.parametrize(("entry", "is_mentioned"), [("`YAML::Load`", True), ("`JSON::Load`", False)])
def test_symbol_may_be_written_with_its_namespace(entry, is_mentioned):
    text = f"// # Module: m\n// ## Spec\n// - {entry} reads.\nnamespace YAML {{ int Load(); }}\n"
    assert [symbol.mentioned for symbol in drift(text, "parse.hpp").symbols] == [is_mentioned]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("m.kt", "fun Source.zip() {}\nfun <T> io.Sink<T>?.zip(level: Int) {}\n"),
        ("m.kt", "val Sink.zip: Int get() = 1\n"),
        ("M.cs", "public static class M { public static void zip(this Sink<int> sink) {} }\n"),
        ("m.dart", "extension M on Sink { void zip() {} }\n"),
        ("m.scala", "extension (sink: Sink) def zip(): Unit = ()\n"),
        ("m.scala", "extension (sink: Sink)\n  def size = 1\n  def zip(): Unit = ()\n"),
    ],
)
@pytest.mark.parametrize(("entry", "is_mentioned"), [("`Sink.zip()`", True), ("`List.zip()`", False)])
def test_extension_may_be_written_after_the_type_that_it_extends(name, code, entry, is_mentioned):
    symbols = drift(f"// # Module: other\n// ## Spec\n// - {entry} packs.\n\n{code}", name).symbols
    assert [symbol.mentioned for symbol in symbols if symbol.name.endswith("zip")] == [is_mentioned]
