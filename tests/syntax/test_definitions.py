import random
import re

import msgspec

from module_harness.model.facts import Alias, ModuleFacts, Symbol
from module_harness.syntax.reading import read_definitions, read_facts, read_tests
from module_harness.syntax.source import Source
from tests.syntax.samples import LANGUAGES, for_each_parsed_language, samples_of


def by_name(text, language):
    return {found.name: found for found in read_definitions(text.encode(), LANGUAGES.named(language))}


def damaged(samples, chance):
    """Two samples end to end, with a few lines dropped, doubled or swapped."""
    lines = b"".join(chance.sample(samples, 2)).splitlines(keepends=True)
    for _ in range(chance.randrange(4)):
        at = chance.randrange(len(lines))
        lines[at] = chance.choice([b"\n", lines[at] * 2, chance.choice(lines)])
    return b"".join(lines)


@for_each_parsed_language
def test_spans_nest_or_are_disjoint(language):
    chance = random.Random(7)
    samples = samples_of(language)
    for code in [*samples, *(damaged(samples, chance) for _ in range(60))]:
        open_ends = []
        for found in read_definitions(code, language):
            while open_ends and open_ends[-1] <= found.start:
                open_ends.pop()
            assert found.start < found.end <= min(open_ends, default=len(code)), (found, code)
            assert found.first_line == code.count(b"\n", 0, found.start) + 1, (found, code)
            assert found.last_line == code.count(b"\n", 0, found.end) + 1, (found, code)
            assert found.first_line <= found.line <= found.last_line, (found, code)
            assert not re.search(r"[\r\n\t]", found.name)
            open_ends.append(found.end)


@for_each_parsed_language
def test_symbols_are_a_subset_of_the_definitions(language):
    for code in samples_of(language):
        facts = Source(code, language).facts()
        source = Source(code, language)
        marked = [found for found in source.definitions if found.is_symbol]
        assert source.facts() == facts
        for found in marked:
            names = {alias.name for alias in found.aliases} or {found.name}
            assert names <= {symbol.name for symbol in facts.symbols}


@for_each_parsed_language
def test_each_test_is_the_innermost_definition_at_its_line(language):
    for code in samples_of(language):
        tests = read_tests(code, language)
        lines = [test.line for test in tests]
        for test in tests:
            holders = [found for found in read_definitions(code, language) if found.first_line <= test.line]
            holders = [found for found in holders if test.line <= found.last_line]
            innermost = min(holders, key=lambda found: found.end - found.start)
            is_subtest = any(outer.name in test.suites for outer in tests)
            assert innermost.role == "test"
            assert innermost.name == ".".join((*test.suites, test.name)) or is_subtest or lines.count(test.line) > 1


@for_each_parsed_language
def test_facts_survive_the_cache(language):
    for code in samples_of(language):
        facts = read_facts(code, language)._replace(definitions=read_definitions(code, language))
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(facts), type=ModuleFacts) == facts


def test_alias_gives_its_visibility():
    code = "class A { m() {} }\nexport { A as B };\nexport { c } from './c';\n"
    found = by_name(code, "typescript")
    assert (found["A"].visibility, found["A"].aliases) == ("public", (Alias("A", "private"), Alias("B", "public")))
    assert (found["A.m"].parent, found["A.m"].aliases) == ("A", (Alias("B.m", "public"),))
    facts = read_facts(code.encode(), LANGUAGES.named("typescript"))
    assert facts.symbols[-1] == Symbol("c", "re-export", 3, "public")
    assert [symbol.name for symbol in facts.symbols if symbol.visibility == "public"] == ["B", "B.m", "c"]


def test_parent_is_the_owning_type_wherever_it_is():
    assert by_name("package m\nfunc (s *Store) get() {}\n", "go")["Store.get"].parent == "Store"
    assert by_name("int Store::get() { return 0; }\n", "cpp")["Store.get"].parent == "Store"
    assert by_name("impl Debug for Id { fn fmt(&self) {} }\n", "rust")["Id.<Debug>.fmt"].parent == "Id"


def test_member_defined_outside_its_type_is_as_the_type_declares_it():
    code = b"class A { void run() override; };\nvoid A::run() {}\n"
    declared, defined = [found for found in read_definitions(code, LANGUAGES.named("cpp")) if found.name == "A.run"]
    assert (defined.role, defined.visibility) == (declared.role, declared.visibility) == ("override", "private")


def test_export_list_does_not_hide_fields():
    found = by_name("__all__ = ['A']\nclass A:\n    size = 0\n    _seen = 0\nspare = 0\n", "python")
    assert [found[name].visibility for name in ("A.size", "A._seen", "spare")] == ["public", "private", "private"]


def test_language_without_queries_has_no_definitions():
    assert read_definitions(b"a: 1\n", LANGUAGES.named("yaml")) is None
