"""# Module: syntax.code

Fingerprints a file's definitions, so that a real change alters a fingerprint and a cosmetic one does not.

## Spec
- `fingerprint_code(root, source, language, definitions)` gives each definition's fingerprints, and the file's imports.

## Agentic Contracts
- `fingerprint_code` hashes the source's own tokens and their nesting, never the name of a grammar's node.
- `fingerprint_code` learns a language's syntax from its `tokens.scm` and its comment styles.
- `fingerprint_code` turns the garbage collector off while it runs, for the whole process.

## Evals
- fingerprints_are_pinned: each language's first sample → the digest that is written under it
  (test: test_fingerprints_are_pinned)
- comments_and_blank_lines_are_no_change: seeded edits to every sample → the same fingerprints
- code_survives_msgspec: a file's fingerprints, encoded and decoded → equal
"""

import gc
from collections.abc import Sequence

from tree_sitter import Node

from module_harness.model.facts import Definition
from module_harness.model.fingerprint import FileCode
from module_harness.model.language import Language
from module_harness.syntax.code.context import add_amendments, add_conditions, add_headings, add_places, add_visibility
from module_harness.syntax.code.imports import take_imports
from module_harness.syntax.code.lexing import lex
from module_harness.syntax.code.marks import find_marks
from module_harness.syntax.code.names import mark_names, qualify_members
from module_harness.syntax.code.nesting import mark_nesting
from module_harness.syntax.code.pieces import cut
from module_harness.syntax.code.prints import hash_pieces
from module_harness.syntax.code.scopes import resolve_locals


def fingerprint_code(root: Node, source: bytes, language: Language, definitions: Sequence[Definition]) -> FileCode:
    # The collector would search every token again and again for cycles that they do not have.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return _fingerprint(root, source, language, definitions)
    finally:
        if was_collecting:
            gc.enable()


def _fingerprint(root: Node, source: bytes, language: Language, definitions: Sequence[Definition]) -> FileCode:
    marks = find_marks(root, source, language)
    tokens = lex(source, marks)
    pieces = cut(tokens, definitions)
    mark_names(tokens, pieces, marks, source)
    imports = take_imports(tokens, pieces, marks)
    resolve_locals(tokens, marks)
    mark_nesting(tokens, pieces, marks)
    qualify_members(tokens, marks, source)
    add_amendments(tokens, pieces, marks)
    add_headings(tokens, pieces, marks)
    add_conditions(tokens, pieces, marks)
    add_visibility(pieces, marks)
    add_places(tokens, pieces, marks)
    return FileCode(hash_pieces(tokens, pieces, marks), imports, root.has_error)
