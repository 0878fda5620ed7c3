"""One driver for every folder in grammars/.

A language with a grammar has cases in cases/<folder>.md. A case is a heading, a fence, and its answers:

    symbols: A, A.b          the public symbols, in any order
    protected: A.c           likewise for another visibility
    tests: Suite > name, other (skipped)
    definitions: A, A.A (constructor)    every definition in the file's order, with its role unless that is `symbol`
    span: A ← FIRST … LAST   the first and last lines of the first definition of that name
    block: name              the module that the block names; empty for none
    pairs: src/a.rs ← tests/a.rs    the fence is a test file whose `loads_defaults` covers that module
    written: below TEXT      a new block goes below this text; `above TEXT` likewise
"""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from module_harness import EvalType, HarnessEval, HarnessUpdate, Project
from module_harness.languages.registry import Registry
from module_harness.markup.edits import new_comment
from module_harness.markup.export import to_harness
from module_harness.rewrite.plan import strip_block, write_block
from module_harness.syntax.queries import load_query
from module_harness.syntax.reading import (
    read_definitions,
    read_facts,
    read_head,
    read_tests,
)

LANGUAGES = Registry().all()
PARSED = [language for language in LANGUAGES if language.grammar]
CASES = Path(__file__).parent / "cases"
BLOCK = ["# Module: store", "", "## Spec", "- `open` opens,", "  twice", "", "## Evals", "- loads_defaults: a → b"]
UPDATE = HarnessUpdate("store", ("`open` opens",), ("Pure",), (HarnessEval("loads_defaults", "a → b"),))


def by_name(values):
    return pytest.mark.parametrize("language", values, ids=[language.name for language in values])


def cases(*keys):
    found = []
    for language in LANGUAGES:
        page = CASES / f"{language.name}.md"
        text = page.read_text(encoding="utf-8") if page.exists() else ""
        for title, _, code, rest in re.findall(r"(?ms)^## (.+?)\n+(`{3,})\w*\n(.*?)^\2\n(.*?)(?=^## |\Z)", text):
            answers = re.findall(r"(?m)^- (\w+): ?(.*)$", rest)
            found += [
                pytest.param(language, code.encode(), key, value, id=f"{language.name}: {title}: {key}")
                for key, value in answers
                if not keys or key in keys
            ]
    return pytest.mark.parametrize(("language", "code", "key", "answer"), found)


def listed(answer):
    return sorted(filter(None, answer.split(", ")))


@by_name(LANGUAGES)
def test_every_language_folder_loads(language):
    queries = [load_query(language, name) for name in ("header", "symbols", "definitions", "tests")]
    assert all(queries) if language.grammar else not any(queries)
    names = [f"a.{extension}" for extension in language.extensions] + list(language.filenames)
    assert names
    assert {Registry().for_path(name).name for name in names} == {language.name}


@by_name(PARSED)
def test_language_has_each_kind_of_case(language):
    keys = set(re.findall(r"(?m)^- (\w+):", (CASES / f"{language.name}.md").read_text(encoding="utf-8")))
    assert {"symbols", "definitions", "span", "tests", "pairs", "written"} <= keys
    assert keys <= {"symbols", "protected", "internal", "definitions", "span", "tests", "block", "pairs", "written"}


@cases("symbols", "protected", "internal")
def test_symbols_match_each_sample(language, code, key, answer):
    facts = read_facts(code, language)
    level = "public" if key == "symbols" else key
    assert facts.error_line is None
    assert sorted(symbol.name for symbol in facts.symbols if symbol.visibility == level) == listed(answer)


@cases("definitions")
def test_definitions_match_each_sample(language, code, key, answer):
    shown = [f"{found.name} ({found.role})".removesuffix(" (symbol)") for found in read_definitions(code, language)]
    assert shown == answer.split(", ")


@cases("span")
def test_spans_match_each_sample(language, code, key, answer):
    name, expected = answer.split(" ← ")
    definition = next(found for found in read_definitions(code, language) if found.name == name)
    lines = [line.strip() for line in code[definition.start : definition.end].decode().split("\n")]
    assert expected == (lines[0] if len(lines) == 1 else f"{lines[0]} … {lines[-1]}")


@cases("tests")
def test_tests_match_each_sample(language, code, key, answer):
    tests = read_tests(code, language)
    names = (" > ".join((*test.suites, test.name)) + " (skipped)" * test.skipped for test in tests)
    assert sorted(names) == listed(answer)


@cases("block")
def test_block_is_found_in_each_sample(language, code, key, answer):
    assert to_harness(read_head(code, language).block).module == answer


@cases("pairs")
def test_conventions_pair_tests_with_modules(workspace, language, code, key, answer):
    module, test = answer.split(" ← ")
    workspace.write({module: write_block(b"", language, UPDATE), test: code})
    matched = Project(cache=False).coverage().modules[0].evals[0].test
    assert (matched.file, matched.rule) == (test, "exact")


@cases("written")
def test_block_goes_below_the_preamble(language, code, key, answer):
    side, _, text = answer.partition(" ")
    written = write_block(code, language, UPDATE).decode()
    assert side == ("above" if written.index("# Module: store") < written.index(text) else "below")
    assert strip_block(written.encode(), language).split() == code.split()


@by_name(LANGUAGES)
def test_every_comment_style_is_read(language):
    preamble = write_block(b"", language, UPDATE).partition(language.comments[0].open.encode())[0]
    for style in (style for style in language.comments if not style.one_line and not style.module_doc):
        harness = to_harness(read_head(preamble + new_comment(BLOCK, style, b"\n") + b"\n", language).block)
        assert (style.open, harness.module, harness.spec) == (style.open, "store", ("`open` opens, twice",))


@by_name([language for language in LANGUAGES if not language.grammar])
def test_block_is_read_from_comment_syntax(language):
    facts = read_facts(write_block(b"code\n", language, UPDATE), language)
    assert (facts.block.module, facts.symbols) == ("store", None)


MARKS = ["*/", "/*", '"""', "'''", "\\", "\\u", "\\n", "*\\/", "#{x}", "-}", "{-", "]]", "*)", "(*", "#>", "=#", "?>"]
WORDS = ["load", "é→", "`f(x)`", "-", "#", "@tag", "1.", "```", "a" * 30, "src/**/*.ts", '"', "'", "--", *MARKS]
TEXT = st.lists(st.sampled_from(WORDS), max_size=25).map(lambda words: " ".join(["Does", *words]))
ENTRY = TEXT | st.tuples(TEXT, TEXT).map("\n- ".join)
TYPES = st.sampled_from([None, EvalType("boolean"), EvalType("range", low=-1.5, high=8.0)])
EVAL = st.builds(HarnessEval, st.sampled_from(["a_case", "io::load", "x: y", "読み込み"]), TEXT, TYPES, st.booleans())
UPDATES = st.builds(
    HarnessUpdate, st.just("store"), *(st.lists(item, max_size=3).map(tuple) for item in (ENTRY, ENTRY, EVAL))
)


# Languages that differ only in their file names are written alike. Strings in comments have a test of their own.
DISTINCT = {
    (language.grammar, language.comments[0]): language for language in LANGUAGES if not language.comments[0].strings
}


@by_name(list(DISTINCT.values()))
@settings(max_examples=25)
@given(first=UPDATES, second=UPDATES, line_end=st.sampled_from([b"\n", b"\r\n"]))
def test_written_block_reads_back_equal(language, first, second, line_end):
    data = line_end
    for update in (first, second):
        data = write_block(data, language, update)
        harness = to_harness(read_head(data, language).block)
        assert HarnessUpdate(harness.module, harness.spec, harness.contracts, harness.evals) == update
        assert write_block(data, language, update) == data
    assert not strip_block(data, language).strip()
