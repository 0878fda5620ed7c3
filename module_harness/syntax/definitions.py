"""# Module: syntax.definitions

Gives a file's definitions, from what its language's queries capture.

## Spec
- `find_symbols(root, source, language, tests)` runs `symbols.scm`, and gives `FoundDefinitions` with the symbols. It
  adds their definitions only in a language whose files include each other.
- `find_definitions(root, source, language, tests)` runs `definitions.scm` with it, and gives the symbols and every
  definition, test code included.

## Agentic Contracts
- `find_symbols` and `find_definitions` give the same symbols.
- `FoundDefinitions.definitions` come in the order of the file, the outer first. Their spans nest, are equal or are
  disjoint.
- `find_definitions` names a test by its suites and its name, whatever else holds it.

## Evals
- spans_nest_or_are_disjoint: samples, shuffled and cut at random → no two spans cross
- symbols_are_a_subset_of_the_definitions: each sample → the same symbols from both functions, and
  each definition that is marked as one among them
- each_test_is_the_innermost_definition_at_its_line: each sample's tests → a definition with that name
- alias_gives_its_visibility: `export { a as b }` → `a` is public, and the symbol is `b`
"""

from typing import NamedTuple

from tree_sitter import Node

from module_harness.model.facts import Alias, Definition, DefinitionRole, Symbol, distinct_symbols
from module_harness.model.language import VISIBILITIES, Language
from module_harness.syntax.declarations import Collected, Declaration, collect
from module_harness.syntax.naming import name_parts, on_one_line
from module_harness.syntax.nesting import nest
from module_harness.syntax.queries import find
from module_harness.syntax.roles import assign_roles
from module_harness.syntax.spans import Span, Spans
from module_harness.syntax.tags import apply_tags
from module_harness.syntax.tests import FoundTests, TestNode
from module_harness.syntax.visibility import Exposure


class FoundDefinitions(NamedTuple):
    """A file's symbols and definitions."""

    symbols: tuple[Symbol, ...]
    definitions: tuple[Definition, ...]
    damaged: list[Node]
    """The containers of declarations that hold a syntax error."""


def find_symbols(root: Node, source: bytes, language: Language, tests: FoundTests) -> FoundDefinitions:
    collected = collect(find("symbols", root, source, language), source)
    nested = nest(collected, root, tests.ranges)
    symbols = [declaration for declaration in nested[1:] if declaration.is_symbol]
    # Only the classes of headers need more than names, and spans and roles would be a quarter of the work.
    needs_definitions = bool(language.includes)
    return _describe(symbols, nested, collected, Spans(source, language), language, with_definitions=needs_definitions)


def find_definitions(root: Node, source: bytes, language: Language, tests: FoundTests) -> FoundDefinitions:
    collected = collect(find("definitions", root, source, language), source)
    spans = Spans(source, language)
    _drop_doubles(collected, spans)
    _add_tests(collected, tests.nodes, spans)
    nested = nest(collected, root, tests.ranges)
    named = [declaration for declaration in nested[1:] if declaration.name or declaration.test_path]
    return _describe(named, nested, collected, spans, language, with_definitions=True)


def _drop_doubles(collected: Collected, spans: Spans) -> None:
    """A broad pattern of `definitions.scm` may find a symbol again, by another of its nodes."""
    seen = set()
    for key, declaration in list(collected.declarations.items()):
        declaration.span = spans.of(declaration.node)
        identity = (declaration.span, *name_parts(declaration.owner), *name_parts(declaration.name))
        if identity in seen and not declaration.counts:
            del collected.declarations[key]
        seen.add(identity)


def _add_tests(collected: Collected, nodes: list[TestNode], spans: Spans) -> None:
    declared = {declaration.span: declaration for declaration in collected.declarations.values()}
    test_starts = {found.node.start_byte for found in nodes}
    # Tests come first: where one call names both, as `TEST(Suite, Name)` does, the code is the test's.
    for found in sorted(nodes, key=lambda found: found.kind != "test"):
        span = _test_span(found, test_starts, spans)
        declaration = declared.get(span)
        if declaration is not None and found.kind == "suite":
            continue
        if declaration is None or (declaration.counts and declaration.start < found.node.start_byte):
            declaration = Declaration(found.node, found.kind, counts=False)
            declaration.span = span
            declaration.marks["visibility"] = "private"
            declared[span] = declaration
            collected.declarations[found.node.id, f"({found.kind})"] = declaration
        declaration.test_path = tuple(on_one_line(part) for part in found.path)
        declaration.name = declaration.test_path[-1]
        declaration.line = found.named.start_point[0] + 1
        declaration.is_test_code = True


def _test_span(found: TestNode, test_starts: set[int], spans: Spans) -> Span:
    if found.node != found.named:
        return spans.of(found.node)
    # A test that is only a name, in a macro's table, runs on to the next one or to the closing bracket.
    last = found.node
    following = last.next_sibling
    while following is not None and following.start_byte not in test_starts and following.next_sibling is not None:
        if not following.is_extra:
            last = following
        following = following.next_sibling
    return spans.between(found.node, last)


def _describe(
    wanted: list[Declaration],
    nested: list[Declaration],
    collected: Collected,
    spans: Spans,
    language: Language,
    *,
    with_definitions: bool,
) -> FoundDefinitions:
    apply_tags(nested, collected.source, spans, language)
    exposure = Exposure(nested, collected.loans, language)
    roles = assign_roles(nested, collected.roles, spans, language) if with_definitions else {}
    originals = _originals(wanted)
    symbols = []
    definitions = []
    for declaration in wanted:
        original = originals.get(declaration, declaration)
        names = exposure.names(original)
        if declaration.is_symbol:
            symbols += _symbols(declaration, names)
        if with_definitions and declaration.has_code:
            span = declaration.span or spans.of(declaration.node)
            definitions.append(_definition(declaration, roles[original], names, span))
    definitions.sort(key=lambda definition: (definition.start, -definition.end))
    return FoundDefinitions(distinct_symbols(symbols + exposure.listed_only()), tuple(definitions), collected.damaged)


def _originals(declarations: list[Declaration]) -> dict[Declaration, Declaration]:
    """A member that is defined outside its type has the role and the visibility that the type gives it."""
    declared: dict[tuple[str, ...], Declaration] = {}
    originals = {}
    for declaration in declarations:
        if not declaration.repeats:
            declared.setdefault(declaration.path, declaration)
        elif not declaration.counts and declaration.path in declared:
            originals[declaration] = declared[declaration.path]
    return originals


def _symbols(declaration: Declaration, names: list[Alias]) -> list[Symbol]:
    declared_as = ".".join(declaration.path)
    if any(alias.name == declared_as for alias in names):
        declared_as = ""
    kind = _kind_of(declaration)
    return [Symbol(name, kind, declaration.line, visibility, declared_as) for name, visibility in names]


def _kind_of(declaration: Declaration) -> str:
    if declaration.kind == "variable" and declaration.is_member:
        return "field"
    return declaration.kind or "extension"


def _definition(declaration: Declaration, role: DefinitionRole, names: list[Alias], span: Span) -> Definition:
    name = ".".join(declaration.test_path or declaration.path)
    parent = ".".join(declaration.parent_path or declaration.test_path[:-1])
    kind = _kind_of(declaration)
    is_symbol = declaration.is_symbol
    visibility = names[0].visibility
    aliases: tuple[Alias, ...] = ()
    if len(names) > 1 or names[0].name != name:
        visibility = max((alias.visibility for alias in names), key=VISIBILITIES.index)
        aliases = tuple(names) if is_symbol else ()
    return Definition(name, kind, role, visibility, parent, declaration.line, *span, is_symbol, aliases)
