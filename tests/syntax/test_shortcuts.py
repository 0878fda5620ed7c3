import random
from collections import Counter

import pytest
from tree_sitter import Query, QueryCursor

from module_harness.syntax.parser import load_grammar, parse
from module_harness.syntax.queries import load_query, query_texts
from module_harness.syntax.shortcuts import PLACEHOLDER, with_shortcuts
from tests.syntax.samples import LANGUAGES, for_each_parsed_language, samples_of
from tests.syntax.test_code_samples import SAMPLES

PYTHON = LANGUAGES.for_path("a.py")


def matches(query, root):
    found = Counter()
    for pattern, captures in QueryCursor(query).matches(root):
        captured = frozenset((capture, tuple(nodes)) for capture, nodes in captures.items())
        found[pattern, captured] += 1
    return found


def broken(code, chance):
    for _ in range(3):
        start = chance.randrange(len(code))
        code = code[:start] + code[start + chance.randrange(10) :]
    return code


@for_each_parsed_language
def test_shortcuts_change_no_match(language):
    whole = samples_of(language) + [sample.code.encode() for sample in SAMPLES if sample.language == language]
    chance = random.Random(1)
    codes = whole + [broken(code, chance) for code in whole if len(code) > 30]
    roots = [parse(code, language) for code in codes]
    for name in ("header", "definitions", "tests", "signatures", "tokens"):
        # This also has tree-sitter refuse any built-in pattern that cannot match.
        as_written = Query(load_grammar(language), "\n".join(query_texts(language, name).values()))
        for root in roots:
            assert matches(load_query(language, name), root) == matches(as_written, root), name


def test_built_in_queries_take_the_shortcuts():
    query = load_query(PYTHON, "symbols")
    assert PLACEHOLDER in map(query.capture_name, range(query.capture_count))


@pytest.mark.parametrize(
    "pattern",
    [
        "(argument_list (list (string)) (integer) @found)",
        "(argument_list (list) . (integer) @found)",
        '(argument_list ; a comment with a bracket )\n "," . (integer) @found (#not-eq? @found ")"))',
    ],
)
def test_later_sibling_is_still_tried(pattern):
    grammar = load_grammar(PYTHON)
    respelt = with_shortcuts(pattern, grammar)
    assert "ERROR" in respelt
    assert respelt.count("\n") == pattern.count("\n")
    query = Query(grammar, respelt)
    query.disable_capture(PLACEHOLDER)
    [(_, captures)] = QueryCursor(query).matches(parse(b"f([a], b, ['c'], 7)", PYTHON))
    assert list(captures) == ["found"]
    assert captures["found"][0].start_byte == len("f([a], b, ['c'], ")


@pytest.mark.parametrize(
    "pattern",
    [
        "(_ (identifier))",
        "(expression (identifier))",
        "(identifier) @name",
        '((identifier) @name (#eq? @name "a"))',
        "(list (identifier) .)",
        "(list . (comment)* (identifier))",
        "(list [(string) (integer)] . (identifier))",
        "(assignment left: (_) !type)",
    ],
)
def test_node_that_cannot_take_a_decoy_is_left(pattern):
    assert with_shortcuts(pattern, load_grammar(PYTHON)) == pattern
