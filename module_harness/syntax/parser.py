"""
# Module: syntax.parser

Loads grammars and parses with them, so that no file can hang or crash a run.

## Spec
- `parse(source, language)` gives the root of the syntax tree; `load_grammar(language)` loads its grammar once.
- `parse_inside(node, source, language)` parses the text between a node's brackets as a file of its own.
- `first_error_line(root)` is where the first syntax error is, or None.
- `MAX_DEPTH` limits how deep indentation and declarations may nest.

## Agentic Contracts
- `load_grammar` imports only a package whose name starts with `tree_sitter_`, and never downloads a grammar.
- `parse_inside` gives the offsets and lines of the whole file.
- `parse` raises a `HarnessError` for text that takes too long, is indented too deep or has thousands of stray signs.
  The time allowed is processor time, and grows with the bytes parsed so far, so neither a busy machine nor a large
  file trips it.

## Evals
- syntax_error_is_a_warning: broken function → the other symbols, and the line on stderr
- grammar_must_be_a_tree_sitter_package: `grammar` names another module → refused, and not imported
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
_SECONDS = 1
_SECONDS_PER_BYTE = 5e-6
_FIRST_READ = 64
_MOST_LOOSE_SIGNS = 2000


def parse(source: bytes, language: Language) -> Node:
    _check_indentation(source)
    parser = tree_sitter.Parser(load_grammar(language))
    if language.may_crash and re.search(language.may_crash.encode(), source):
        from module_harness.syntax.rehearsal import survives

        if not survives(partial(_parse_in_time, parser, _as_utf8(source))):
            raise HarnessError(f"holds text that can crash the grammar of {language.title}")
    root = parse_repaired(partial(_parse_in_time, parser), _as_utf8(source), language)
    if root.has_error:
        _check_errors(root)
    return root


def parse_inside(node: Node, source: bytes, language: Language) -> Node:
    opening = node.child(0)
    closing = node.child(node.child_count - 1)
    inside = tree_sitter.Range(opening.end_point, closing.start_point, opening.end_byte, closing.start_byte)
    parser = tree_sitter.Parser(load_grammar(language), included_ranges=[inside])
    return _parse_in_time(parser, _as_utf8(source))


def _parse_in_time(parser: tree_sitter.Parser, source: bytes) -> Node:
    soonest = monotonic() + _SECONDS
    deadline = thread_time() + _SECONDS
    reached = 0
    start = 0
    end = 0

    def read(at: int, _point: object) -> bytes:
        """A query's predicates get their text here too, a name or a whole body, so reads start small and grow."""
        nonlocal start, end
        # The parser asks first. It is faster with all of the text, since it often steps back.
        if at == 0:
            return source
        length = _FIRST_READ
        if at == end:
            length = 4 * (end - start)
        start = at
        end = at + length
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
    if len(source) < MAX_DEPTH**2 // 2:
        return
    if b" " * MAX_DEPTH not in source and b"\t" * MAX_DEPTH not in source:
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
        if node.descendant_count <= _MOST_LOOSE_SIGNS:
            continue
        pending += [child for child in node.children if child.has_error]
        if node.is_error:
            _check_loose_signs(node)


def _check_loose_signs(error: Node) -> None:
    for is_named, run in groupby(error.children, lambda child: child.is_named):
        if is_named:
            continue
        signs = list(run)
        if len(signs) > _MOST_LOOSE_SIGNS:
            line = signs[0].start_point[0] + 1
            raise HarnessError(f"over {_MOST_LOOSE_SIGNS:,} stray brackets or signs in a row, from line {line}")


@lru_cache(maxsize=1)
def _as_utf8(source: bytes) -> bytes:
    """A query's predicates fail on other bytes, so the parser sees `?` for each."""
    if source.isascii():
        return source
    return source.decode(errors="surrogateescape").encode(errors="replace")


def first_error_line(root: Node) -> int | None:
    if not root.has_error:
        return None
    return first_error(root).start_point[0] + 1


def load_grammar(language: Language) -> tree_sitter.Language:
    return _grammar(language.title, language.grammar, language.grammar_function, language.extra)


@cache
def _grammar(title: str, package: str, function: str, extra: str) -> tree_sitter.Language:
    is_allowed_function = package == _PACK or function.startswith("language")
    if not re.fullmatch(r"tree_sitter_\w+", package) or not is_allowed_function:
        raise LanguageError(f"{title}: a grammar is a `language…` function of a `tree_sitter_*` package")
    try:
        module = _binding(package)
    except ImportError:
        remedy = _how_to_install(package, extra)
        raise HarnessError(f"{title} needs the package {package.replace('_', '-')}; {remedy}") from None
    try:
        grammar = _grammar_from(module, package, function)
        if isinstance(grammar, tree_sitter.Language):
            return grammar
        return tree_sitter.Language(grammar)
    except Exception as error:  # Grammar packages share no error type.
        message = f"{title}: {package} cannot give the grammar `{function}`: {error}"
        if type(error).__name__ == "CacheMissError":
            message += f"""; download it with `python -c "import {_PACK} as p; p.get_language('{function}')"`"""
        raise LanguageError(message) from None


def _how_to_install(package: str, extra: str) -> str:
    if package == _PACK:
        extra = "pack"
    if not extra:
        return "install it"
    return f'run `pip install ".[{extra}]"` in a clone of module-harness'


def _grammar_from(module: ModuleType, package: str, function: str) -> object:
    if package == _PACK:
        # The pack's own `get_language` would download native code at a repository's say-so.
        return module.Pack.default().language_cache_only(function)
    return getattr(module, function)()


def _binding(package: str) -> ModuleType:
    """A grammar's compiled part alone: its `__init__` loads `importlib.resources`, a sixth of the hook's time."""
    if package == _PACK:
        return import_module(package)
    found = util.find_spec(package)
    if found is None:
        raise ModuleNotFoundError(package)
    spec = machinery.PathFinder.find_spec(f"{package}._binding", found.submodule_search_locations or [])
    if spec is None or spec.loader is None:
        return import_module(package)
    module = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
