"""# Module: syntax.queries

## Spec
- `load_query(language, name)` compiles a language's `name.scm` with those it inherits, or gives None;
  `has_query(language, name)` asks without compiling.
- `find(name, root, source, language)` yields each match as `Captures`.
- `text_of(node, source)` is a name's text, without quotes.

## Agentic Contracts
- A query that has `@descend` is run one level at a time, so function bodies are never visited.
- The patterns below a `; when: a b` line are compiled only for a file that has the text `a` or `b`.
- A capture on an attribute is moved to the node that the attribute decorates.
- An unknown capture, predicate or node type is a `LanguageError` with its file and line.

## Evals
- wrong_query_names_its_line: misspelt capture, predicate or node → file and line
  (test: test_wrong_query_names_its_line)
- deep_nesting_is_survived: 50,000 brackets → an answer, and no crash
"""

import os
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor, QueryError

from module_harness.model.errors import HarnessError, LanguageError, did_you_mean
from module_harness.model.fingerprint import TOKEN_CAPTURES
from module_harness.model.language import VISIBILITIES, Language
from module_harness.syntax.parser import MAX_DEPTH, load_grammar, parse_inside

Captures = dict[str, list[Node]]

_WHEN = "; when:"

_LEVELLED = [f"{mark}.{level}" for mark in ("listed", "visibility", "section", "members") for level in VISIBILITIES]
_WALK = ["descend", "embedded"]
_CAPTURES = {
    "header": ["header", "comment", "preamble", "import", "anchor", "descend"],
    "symbols": [
        "name",
        "scope",
        "owner",
        "alias",
        "ignore",
        "body",
        "closed",
        "open",
        "declarator",
        "repeat",
        *_LEVELLED,
        *_WALK,
    ],
    "tests": ["name", "test", "suite", "subtest", "skip", "title", "ignore", *_WALK],
    "tokens": TOKEN_CAPTURES,
}
# Not `not-any-of?`: py-tree-sitter takes it as true whenever it has two values.
_PREDICATES = ["any-of?", *(f"{each}{name}?" for name in ("eq", "match") for each in ("", "not-", "any-", "any-not-"))]


class _Compiled(NamedTuple):
    query: Query
    by_level: bool


def load_query(language: Language, name: str) -> Query | None:
    compiled = _for_source(language, name, None)
    return compiled.query if compiled else None


def has_query(language: Language, name: str) -> bool:
    return _conditions(language, name) is not None


def find(name: str, root: Node, source: bytes, language: Language) -> Iterator[Captures]:
    compiled = _for_source(language, name, source)
    if compiled is None:
        return
    cursor = QueryCursor(compiled.query)
    cursor.set_max_start_depth(1 if compiled.by_level else MAX_DEPTH)
    pending, seen = [(root, 0)], {root.id}
    # Node ids are addresses, which stay unique only while their trees live.
    trees = []
    while pending:
        node, depth = pending.pop()
        if depth > MAX_DEPTH:
            raise HarnessError(f"declarations nest more than {MAX_DEPTH} deep")
        inner = [child for child in node.children if child.is_error] if compiled.by_level and node.has_error else []
        yield from ({"error": [each]} for each in [*inner, node] if each.is_error)
        for _, captures in cursor.matches(node):
            inner += captures.pop("descend", ())
            for holder in captures.pop("embedded", ()):
                if holder.id not in seen and not holder.has_error:
                    seen.add(holder.id)
                    trees.append(parse_inside(holder, source, language))
                    inner += [] if trees[-1].has_error else trees[-1:]
            if captures:
                yield _forwarded(captures, language.attributes) if language.attributes else captures
        for each in inner:
            if each.id not in seen:
                seen.add(each.id)
                pending.append((each, depth + 1))


def text_of(node: Node, source: bytes) -> str:
    text = source[node.start_byte : node.end_byte].decode(errors="replace")
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'`":
        return text[1:-1].replace("\\" + text[0], text[0])
    return text


def _forwarded(captures: Captures, attributes: tuple[str, ...]) -> Captures:
    for name, nodes in captures.items():
        node = nodes[0]
        if node.type in attributes and not name.startswith("_"):
            while (node.type in attributes or node.is_extra) and (after := node.next_named_sibling):
                node = after
            nodes[0] = node
    return captures


def _for_source(language: Language, name: str, source: bytes | None) -> _Compiled | None:
    conditions = _conditions(language, name)
    if conditions is None:
        return None
    unmet = () if source is None else (each for each in conditions if not any(map(source.__contains__, each.split())))
    return _compile(language, name, frozenset(unmet))


@cache
def _texts(language: Language, name: str) -> dict[str, str]:
    texts = {}
    for path in (os.path.join(folder, f"{name}.scm") for folder in language.folders):
        if language.grammar and os.path.exists(path):
            with open(path, encoding="utf-8-sig", errors="replace") as file:
                texts[path] = file.read()
    return texts


@cache
def _conditions(language: Language, name: str) -> set[bytes] | None:
    lines = [line for text in _texts(language, name).values() for line in text.split("\n")]
    return {line.removeprefix(_WHEN).encode() for line in lines if line.startswith(_WHEN)} if lines else None


@cache
def _compile(language: Language, name: str, unmet: frozenset[bytes]) -> _Compiled:
    texts = _texts(language, name)
    by_level = "@descend" in {word for path, text in texts.items() for word in _linted(path, text, _CAPTURES[name])}
    kept = []
    for text in texts.values():
        always, *parts = f"\n{text}".split(f"\n{_WHEN}")
        # Blank lines stand in for a part that is left out, so that an error's line is still right.
        guarded = (
            "\n" * (part.count("\n") + 1) if part.partition("\n")[0].encode() in unmet else f"\n;{part}"
            for part in parts
        )
        kept.append((always + "".join(guarded))[1:])
    try:
        return _Compiled(Query(load_grammar(language), "\n".join(kept)), by_level)
    except QueryError as error:
        raise LanguageError(_locate(error, texts)) from None


def _linted(path: str, text: str, captures: list[str]) -> Iterator[str]:
    """Tree-sitter takes an unknown predicate as true and an unknown capture as a new one."""
    for found in re.finditer(r'"(?:[^"\\]|\\.)*"|;.*|([@#])([^\s()\[\]]+)', text):
        sign, word = found.groups()
        known = captures if sign == "@" else _PREDICATES
        is_free = sign == "@" and word.startswith(("_", "definition.") if "scope" in captures else "_")
        if sign and word not in known and not is_free:
            line = text.count("\n", 0, found.start()) + 1
            what = "capture" if sign == "@" else "predicate"
            raise LanguageError(f"{path}:{line}: unknown {what} `{found[0]}`{did_you_mean(word, known)}")
        yield found[0]


def _locate(error: QueryError, texts: dict[str, str]) -> str:
    found = re.search(r" (?:at|in pattern at) row (\d+)(?:, column \d+)?", str(error))
    row = int(found[1]) if found else 0
    for path, text in texts.items():
        if row <= text.count("\n"):
            return f"{path}:{row + 1}: {str(error).replace(found[0], '') if found else error}"
        row -= text.count("\n") + 1
    return f"{next(reversed(texts))}: {error}"
