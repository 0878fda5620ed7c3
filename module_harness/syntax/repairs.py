"""# Module: syntax.repairs

Works around valid code that a grammar misreads.

## Spec
- `parse_repaired(parse, source, language)` parses a file with the valid code that its grammar misreads overwritten:
  first its own macros, then what the repairs find, then directives that split a declaration.
- `first_error(root)` is the node of the first syntax error in a tree that has one.

## Agentic Contracts
- `parse_repaired` shows the overwritten text only to the parser. Offsets and lines stay the same, so names come from
  the real bytes.
- `parse_repaired` stretches a space in a repair's text to fill the place, so `/* */` comments it out.
- `parse_repaired` parses a second time only after a syntax error, and drops that tree if it fails sooner than the
  first.

## Evals
- repair_never_makes_a_parse_worse: repair that breaks an earlier line → the first tree
- real_syntax_error_survives_repairs: broken function below a repaired class → its line
"""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable

from tree_sitter import Node

from module_harness.model.language import Language, Repair


def parse_repaired(parse: Callable[[bytes], Node], source: bytes, language: Language) -> Node:
    source = _repaired(source, language, always=True)
    root = parse(source)
    if not root.has_error:
        return root
    mended = _repaired(source, language, always=False)
    if language.preprocessed and b"#" in mended:
        from module_harness.syntax.branches import without_splits

        mended = without_splits(mended)
    if mended == source:
        return root
    retried = parse(mended)
    if retried.has_error and first_error(retried).start_byte < first_error(root).start_byte:
        return root
    return retried


def first_error(root: Node) -> Node:
    # The innermost error is nearest to the cause: an outer one may span the whole file.
    node = root
    while True:
        damaged_children = [child for child in node.children if child.has_error]
        if not damaged_children:
            return node
        node = damaged_children[0]


def _repaired(source: bytes, language: Language, *, always: bool) -> bytes:
    macros = [rule for rule in language.macros if rule.always == always]
    if macros and b"define" in source:
        from module_harness.syntax.macros import with_macros_shown

        source = with_macros_shown(source, macros)
    return _overwritten(source, [repair for repair in language.repairs if repair.always == always])


def _overwritten(source: bytes, repairs: Iterable[Repair]) -> bytes:
    # `^` must match after a byte order mark.
    mark = BOM_UTF8 if source.startswith(BOM_UTF8) else b""
    source = source.removeprefix(mark)
    for repair in repairs:
        pattern = re.compile(repair.find.encode(), re.MULTILINE)
        # A pattern without groups has its whole match overwritten.
        groups = range(1, pattern.groups + 1) if pattern.groups else [0]
        mended = bytearray(source)
        for found in pattern.finditer(source):
            for group in groups:
                start, end = found.span(group)
                _put(mended, range(start, end), repair.put.encode())
        source = bytes(mended)
    return mark + source


def _put(text: bytearray, place: range, put: bytes) -> None:
    head, _, tail = put.partition(b" ")
    stretched = head.ljust(len(place) - len(tail)) + tail
    for at, byte in zip(place, stretched, strict=False):
        # Without its backslash, the next line of a macro would be read as code.
        if not text.startswith((b"\r", b"\n", b"\\\n", b"\\\r"), at):
            text[at] = byte
