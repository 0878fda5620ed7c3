"""# Module: syntax.queries

Compiles a language's queries, and runs them over a tree.

## Spec
- `load_query(language, name)` compiles a language's `name.scm` with those it inherits, or gives None;
  `has_query(language, name)` asks without compiling, and `query_texts(language, name)` gives the files' texts.
- `find(name, root, source, language)` yields each match as `Captures`, and nothing if the language has no such query.
- `captures_in(node, query, depth)` joins all matches that start at most that far below a node.
- The query `definitions` is `symbols.scm` and `definitions.scm` together. A match that the first alone would not
  give has the key `EXTRA`.
- Each node that the query is run at and that holds a syntax error is yielded too, under the key `DAMAGED`.
- `LINKING_CAPTURES` are those by which one match depends on another.
- `text_of(node, source)` is a name's text, without quotes.

## Agentic Contracts
- `find` runs a query that has `@descend` one level at a time, so a body that it does not descend into is never
  visited.
- `find` compiles the patterns below a `; when: a b` line only for a file that has the text `a` or `b`.
- `find` moves a capture on an attribute to the node that the attribute decorates, unless its name starts with `_`.
- `load_query` raises a `LanguageError`, with the file and line, for an unknown capture, predicate or node type. So it
  does for a pattern of a project's own that cannot match; the built-in ones are compiled with shortcuts, which skip
  that check.

## Evals
- wrong_query_names_its_line: misspelt capture, predicate or node, or an impossible pattern → file and line
  (test: test_wrong_query_names_its_line)
- built_in_queries_take_the_shortcuts: Python's symbols → compiled with a decoy
  (test: test_built_in_queries_take_the_shortcuts)
- deep_nesting_is_survived: 50,000 brackets → an answer, and no crash
"""

import os
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor, QueryError

from module_harness.languages.registry import data_folder
from module_harness.model.errors import HarnessError, LanguageError, did_you_mean
from module_harness.model.facts import CAPTURED_ROLES
from module_harness.model.fingerprint import TOKEN_CAPTURES
from module_harness.model.language import VISIBILITIES, Language
from module_harness.syntax.parser import MAX_DEPTH, load_grammar, parse_inside
from module_harness.syntax.shortcuts import PLACEHOLDER, with_shortcuts

Captures = dict[str, list[Node]]

EXTRA = "(extra)"
DAMAGED = "(damaged)"
LINKING_CAPTURES = frozenset(["needs", "provides", "needs-export", "provides-export", "needs-call", "provides-call"])

_WHEN = "; when:"
_WORD = re.compile(r'"(?:[^"\\]|\\.)*"|;.*|([@#][^\s()\[\]]+)')
_LARGE_BLOCK = 24 << 20

_LEVELLED = [f"{mark}.{level}" for mark, level in product(("listed", "visibility", "section", "members"), VISIBILITIES)]
_WALK = ["descend", "embedded"]
_TABLES_AND_HEIRS = ["computed", "row", "column", "runner", "heir", "base"]
_NAMING = ["name", "declarator", "words", "interface", "unnamed", "owner", "alias"]
_ROLES = [f"role.{role}" for role in CAPTURED_ROLES]
_DEFINING = ["scope", "ignore", "body", "closed", "open", "repeat", "mention", *_NAMING, *_ROLES, *_LEVELLED, *_WALK]
_DEFINING += ["origin", *LINKING_CAPTURES]
_PARAMETER_MARKS = ["default", "optional", "required", "rest", "keywords", "receiver", "keyword", "positional"]
_SIGNING = ["name", "parameters", "group", "field", "parameter", "opaque", "not-constructor"]
_SIGNING += ["value", "base", "open", "data", "passed-on", "lenient"]
_SIGNING += ["receiver", "namespace", "namespace.body", "table", "table.open", "table.returned"]
_CAPTURES = {
    "header": ["header", "comment", "preamble", "import", "anchor", "descend"],
    "symbols": _DEFINING,
    "definitions": _DEFINING,
    "tests": ["name", "test", "suite", "subtest", "skip", "title", "ignore", *_TABLES_AND_HEIRS, *_WALK],
    "tokens": TOKEN_CAPTURES,
    "signatures": [*_SIGNING, *(f"parameter.{mark}" for mark in _PARAMETER_MARKS)],
}
# Not `not-any-of?`: py-tree-sitter takes it as true whenever it has two values.
_PREDICATES = ["any-of?", "eq?", "not-eq?", "any-eq?", "any-not-eq?"]
_PREDICATES += ["match?", "not-match?", "any-match?", "any-not-match?"]


class _Compiled(NamedTuple):
    """A query, and how it is to be run."""

    query: Query
    by_level: bool
    first_extra: int
    """The index of the first pattern from `definitions.scm`."""


def load_query(language: Language, name: str, source: bytes | None = None) -> Query | None:
    compiled = _for_source(language, name, source)
    return compiled.query if compiled else None


def has_query(language: Language, name: str) -> bool:
    return _conditions(language, name) is not None


def find(name: str, root: Node, source: bytes, language: Language) -> Iterator[Captures]:
    compiled = _for_source(language, name, source)
    if compiled is None:
        return
    walk = _Walk(compiled, source, language)
    yield from walk.matches([(root, 0)], is_extra=False)
    yield from walk.matches(walk.put_off, is_extra=True)


def captures_in(node: Node, query: Query, depth: int = MAX_DEPTH) -> Captures:
    cursor = QueryCursor(query)
    cursor.set_max_start_depth(depth)
    found: Captures = {}
    # Not `cursor.captures`, which is wrong for a query with shortcuts.
    for _, captures in cursor.matches(node):
        for capture, nodes in captures.items():
            found.setdefault(capture, []).extend(nodes)
    return found


class _Walk:
    """Runs a query at a node, and then at each node that a match descends into."""

    def __init__(self, compiled: _Compiled, source: bytes, language: Language) -> None:
        self.put_off: list[tuple[Node, int]] = []
        """Nodes that an extra pattern descends into, with their depths."""
        self._compiled = compiled
        self._source = source
        self._language = language
        self._cursor = QueryCursor(compiled.query)
        self._cursor.set_max_start_depth(1 if compiled.by_level else MAX_DEPTH)
        self._seen: set[int] = set()
        # Node ids are addresses, which stay unique only while their trees live.
        self._embedded: dict[int, Node] = {}

    def matches(self, starts: list[tuple[Node, int]], *, is_extra: bool) -> Iterator[Captures]:
        pending = self._unseen(starts)
        while pending:
            node, depth = pending.pop()
            if depth > MAX_DEPTH:
                raise HarnessError(f"declarations nest more than {MAX_DEPTH} deep")
            inner = [(child, depth + 1) for child in self._errors_in(node)]
            if node.has_error and not is_extra:
                yield {DAMAGED: [node]}
            for pattern, captures in self._cursor.matches(node):
                is_extra_pattern = pattern >= self._compiled.first_extra
                if "descend" in captures or "embedded" in captures:
                    queue = self.put_off if is_extra_pattern and not is_extra else inner
                    queue += [(entered, depth + 1) for entered in self._take_entered(captures)]
                if not captures:
                    continue
                if self._language.attributes:
                    _forward(captures, self._language.attributes)
                if is_extra or is_extra_pattern:
                    captures[EXTRA] = []
                yield captures
            pending += self._unseen(inner)

    def _errors_in(self, node: Node) -> list[Node]:
        if self._compiled.by_level and node.has_error:
            return [child for child in node.children if child.is_error]
        return []

    def _take_entered(self, captures: Captures) -> list[Node]:
        entered = captures.pop("descend", [])
        for holder in captures.pop("embedded", ()):
            if holder.id in self._embedded or holder.has_error:
                continue
            root = parse_inside(holder, self._source, self._language)
            self._embedded[holder.id] = root
            if not root.has_error:
                entered.append(root)
        return entered

    def _unseen(self, places: list[tuple[Node, int]]) -> list[tuple[Node, int]]:
        unseen = []
        for node, depth in places:
            if node.id not in self._seen:
                self._seen.add(node.id)
                unseen.append((node, depth))
        return unseen


def text_of(node: Node, source: bytes) -> str:
    text = source[node.start_byte : node.end_byte].decode(errors="replace")
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'`":
        return text[1:-1].replace("\\" + text[0], text[0])
    return text


def _forward(captures: Captures, attributes: tuple[str, ...]) -> None:
    for name, nodes in captures.items():
        if nodes[0].type in attributes and not name.startswith("_"):
            nodes[0] = _decorated_by(nodes[0], attributes)


def _decorated_by(attribute: Node, attributes: tuple[str, ...]) -> Node:
    node = attribute
    while node.type in attributes or node.is_extra:
        following = node.next_named_sibling
        if following is None:
            break
        node = following
    return node


def _for_source(language: Language, name: str, source: bytes | None) -> _Compiled | None:
    conditions = _conditions(language, name)
    if conditions is None:
        return None
    unmet = set()
    for condition in conditions:
        if source is not None and not any(word in source for word in condition.split()):
            unmet.add(condition)
    return _compile(language, name, frozenset(unmet))


@cache
def query_texts(language: Language, name: str) -> dict[str, str]:
    texts = {}
    if name == "definitions":
        texts.update(query_texts(language, "symbols"))
    for folder in language.folders:
        path = os.path.join(folder, f"{name}.scm")
        if language.grammar and os.path.exists(path):
            with open(path, encoding="utf-8-sig", errors="replace") as file:
                texts[path] = file.read()
    return texts


@cache
def _conditions(language: Language, name: str) -> set[bytes] | None:
    texts = query_texts(language, name)
    if not texts:
        return None
    lines = "\n".join(texts.values()).split("\n")
    return {line.removeprefix(_WHEN).encode() for line in lines if line.startswith(_WHEN)}


@cache
def _compile(language: Language, name: str, unmet: frozenset[bytes]) -> _Compiled:
    texts = query_texts(language, name)
    grammar = load_grammar(language)
    words: set[str] = set()
    whole = ""
    extras_start = 0
    for path, text in texts.items():
        words |= _checked_words(path, text, _CAPTURES[name])
        wanted = _without_unmet(text, unmet)
        # A project's own query keeps tree-sitter's search, which refuses a pattern that cannot match.
        if path.startswith(data_folder("grammars")):
            wanted = with_shortcuts(wanted, grammar)
        whole += wanted + "\n"
        if os.path.basename(path) != "definitions.scm":
            extras_start = len(whole.encode())
    _keep_large_blocks()
    try:
        query = Query(grammar, whole)
    except QueryError as error:
        raise LanguageError(_locate(error, texts)) from None
    query.disable_capture(PLACEHOLDER)
    first_extra = bisect_left(range(query.pattern_count), extras_start, key=query.start_byte_for_pattern)
    return _Compiled(query, "@descend" in words, first_extra)


@cache
def _keep_large_blocks() -> None:
    """Each compile takes a table of megabytes, and to get its pages from the system anew doubles its time.

    Once glibc has seen a block this large freed, it keeps smaller ones for reuse: see M_MMAP_THRESHOLD in mallopt(3).
    The block is never touched, so it costs nothing.
    """
    bytes(_LARGE_BLOCK)


def _without_unmet(text: str, unmet: frozenset[bytes]) -> str:
    """Blank lines stand in for a part that is left out, so that an error's line is still right."""
    lines = []
    is_wanted = True
    for line in text.split("\n"):
        if line.startswith(_WHEN):
            is_wanted = line.removeprefix(_WHEN).encode() not in unmet
        lines.append(line if is_wanted else "")
    return "\n".join(lines)


def _checked_words(path: str, text: str, captures: list[str]) -> set[str]:
    """Its captures and predicates. Tree-sitter takes an unknown predicate as true and an unknown capture as new."""
    words = dict.fromkeys(_WORD.findall(text))
    free_prefixes = ("@_", "@definition.") if "scope" in captures else ("@_",)
    for word in filter(None, words):
        is_capture = word.startswith("@")
        known = captures if is_capture else _PREDICATES
        if word[1:] in known or word.startswith(free_prefixes):
            continue
        first_use = next(found for found in _WORD.finditer(text) if found[1] == word)
        line = text.count("\n", 0, first_use.start()) + 1
        what = "capture" if is_capture else "predicate"
        raise LanguageError(f"{path}:{line}: unknown {what} `{word}`{did_you_mean(word[1:], known)}")
    return set(words)


def _locate(error: QueryError, texts: dict[str, str]) -> str:
    """Tree-sitter counts rows in all the files' texts, joined."""
    message = str(error)
    row = 0
    found = re.search(r" (?:at|in pattern at) row (\d+)(?:, column \d+)?", message)
    if found:
        row = int(found[1])
        message = message.replace(found[0], "")
    for path, text in texts.items():
        if row <= text.count("\n"):
            return f"{path}:{row + 1}: {message}"
        row -= text.count("\n") + 1
    last_path = list(texts)[-1]
    return f"{last_path}: {error}"
