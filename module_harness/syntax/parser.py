"""# Module: syntax.parser

Loads grammars and parses with them, safely.

## Spec
- `parse(source, language)` gives the root of the syntax tree; `load_grammar(language)` loads its grammar once.
- `parse_inside(node, source, language)` parses the text between a node's brackets as a file of its own.
- `first_error_line(root)` is where the first syntax error is, or None.
- `MAX_DEPTH` limits how deep indentation and declarations may nest.

## Agentic Contracts
- A grammar is a `tree_sitter_*` package or comes from the language pack; nothing else is ever imported.
- Offsets and lines from `parse_inside` are those of the whole file.
- Text on which a grammar would loop, crawl or crash is a `HarnessError`. The time allowed is processor time, and
  grows with the bytes parsed so far, so neither a busy machine nor a large file trips it.

## Evals
- syntax_error_is_a_warning: broken function → the other symbols, and the line on stderr
- grammar_must_be_a_tree_sitter_package: `grammar = "os"` → refused, and not imported
- parser_that_never_ends_costs_one_line: Kotlin on which error recovery loops → named, and the scan goes on
- tangled_text_is_refused: 600 levels of indentation, or 50,000 open brackets → one line, and no crash
"""

import re
from functools import cache, lru_cache, partial
from importlib import import_module, machinery, util
from itertools import groupby
from time import monotonic, thread_time
from types import ModuleType

import tree_sitter
from tree_sitter import Node

from module_harness.model.errors import HarnessError, LanguageError
from module_harness.model.language import Language
from module_harness.syntax.repairs import first_error, parse_repaired

MAX_DEPTH = 400
_PACK = "tree_sitter_language_pack"
_SECONDS, _SECONDS_PER_BYTE = 1, 5e-6
_FIRST_READ = 64
_MOST_LOOSE_SIGNS = 2000


def parse(source: bytes, language: Language) -> Node:
    _check_indentation(source)
    parser = tree_sitter.Parser(load_grammar(language))
    root = parse_repaired(partial(_parse_in_time, parser), _as_utf8(source), language)
    if root.has_error:
        _check_errors(root)
    return root


def parse_inside(node: Node, source: bytes, language: Language) -> Node:
    opening, closing = node.child(0), node.child(node.child_count - 1)
    inside = tree_sitter.Range(opening.end_point, closing.start_point, opening.end_byte, closing.start_byte)
    return _parse_in_time(tree_sitter.Parser(load_grammar(language), included_ranges=[inside]), _as_utf8(source))


def _parse_in_time(parser: tree_sitter.Parser, source: bytes) -> Node:
    soonest, deadline = monotonic() + _SECONDS, thread_time() + _SECONDS
    reached = start = end = 0

    def read(at: int, _point: object) -> bytes:
        """A query's predicates get their text here too, a name or a whole body, so reads start small and grow."""
        nonlocal start, end
        start, end = at, at + (4 * (end - start) if at == end > 0 else _FIRST_READ)
        return source[start:end]

    def is_late(offset: int, _has_error: bool) -> bool:
        nonlocal reached
        reached = offset
        # The wall clock is much cheaper to read.
        return monotonic() > soonest and thread_time() > deadline + offset * _SECONDS_PER_BYTE

    try:
        # Progress is reported only for text that comes from a function.
        return parser.parse(read, progress_callback=is_late).root_node
    except ValueError:
        line = source.count(b"\n", 0, reached) + 1
        raise HarnessError(f"parsing took too long, and was stopped at line {line}") from None


def _check_indentation(source: bytes) -> None:
    """Python's scanner overruns its buffer at about 500 levels, which no smaller file can hold."""
    if len(source) < MAX_DEPTH**2 // 2 or not any(each * MAX_DEPTH in source for each in (b" ", b"\t")):
        return
    levels: list[int] = []
    for line in filter(bytes.strip, source.split(b"\n")):
        indent = len(line) - len(line.lstrip())
        while levels and levels[-1] >= indent:
            levels.pop()
        if len(levels) > MAX_DEPTH:
            raise HarnessError(f"indentation nests more than {MAX_DEPTH} deep")
        levels.append(indent)


def _check_errors(root: Node) -> None:
    """A query's time grows with the square of a run of loose brackets or signs."""
    pending = [root]
    while pending:
        node = pending.pop()
        if node.descendant_count > _MOST_LOOSE_SIGNS:
            pending += (child for child in node.children if child.has_error)
            for is_named, run in groupby(node.children if node.is_error else (), lambda child: child.is_named):
                if not is_named and len(signs := list(run)) > _MOST_LOOSE_SIGNS:
                    line = signs[0].start_point[0] + 1
                    raise HarnessError(f"over {_MOST_LOOSE_SIGNS:,} stray brackets or signs in a row, from line {line}")


@lru_cache(maxsize=1)
def _as_utf8(source: bytes) -> bytes:
    """A query's predicates fail on other bytes, so the parser sees `?` for each."""
    return source if source.isascii() else source.decode(errors="surrogateescape").encode(errors="replace")


def first_error_line(root: Node) -> int | None:
    return first_error(root).start_point[0] + 1 if root.has_error else None


def load_grammar(language: Language) -> tree_sitter.Language:
    return _grammar(language.title, language.grammar, language.grammar_function, language.extra)


@cache
def _grammar(title: str, package: str, function: str, extra: str) -> tree_sitter.Language:
    if not re.fullmatch(r"tree_sitter_\w+", package) or not (package == _PACK or function.startswith("language")):
        raise LanguageError(f"{title}: a grammar is a `language…` function of a `tree_sitter_*` package")
    try:
        module = _binding(package)
    except ImportError:
        extra = "pack" if package == _PACK else extra
        remedy = f'run `pip install ".[{extra}]"` in a clone of module-harness' if extra else "install it"
        raise HarnessError(f"{title} needs the package {package.replace('_', '-')}; {remedy}") from None
    try:
        # The pack's own `get_language` would download native code at a repository's say-so.
        is_pack = package == _PACK
        grammar = module.Pack.default().language_cache_only(function) if is_pack else getattr(module, function)()
        return grammar if isinstance(grammar, tree_sitter.Language) else tree_sitter.Language(grammar)
    except Exception as error:  # Grammar packages share no error type.
        download = f"""; download it with `python -c "import {_PACK} as p; p.get_language('{function}')"`"""
        remedy = download if type(error).__name__ == "CacheMissError" else ""
        raise LanguageError(f"{title}: {package} cannot give the grammar `{function}`: {error}{remedy}") from None


def _binding(package: str) -> ModuleType:
    """A grammar's compiled part alone: its `__init__` loads `importlib.resources`, a sixth of the hook's time."""
    found = util.find_spec(package) if package != _PACK else None
    spec = found and machinery.PathFinder.find_spec(f"{package}._binding", found.submodule_search_locations or [])
    if not spec or not spec.loader:
        return import_module(package)
    spec.loader.exec_module(module := util.module_from_spec(spec))
    return module
