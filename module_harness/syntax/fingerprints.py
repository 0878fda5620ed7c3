"""# Module: syntax.fingerprints

## Spec
- `fingerprint_symbols(symbols, root, source, language)` hashes each symbol's signature and its body.
- `fingerprint_file(root, source, language, opening)` hashes all of a file's code.

## Agentic Contracts
- Comments, docstrings, white space, quote style, trailing commas and redundant brackets do not count.
- A type's body leaves out the symbols inside it, which have fingerprints of their own.

## Evals
- reformatting_is_not_a_change: new layout, quotes and comments → no finding
- signature_and_body_changes_differ: new parameter → warning; new statement → note
"""

from collections.abc import Iterator
from hashlib import blake2b

from tree_sitter import Node, QueryCursor

from module_harness.model.facts import Opening
from module_harness.model.language import Language
from module_harness.syntax.parser import MAX_DEPTH
from module_harness.syntax.queries import load_query

_Span = tuple[int, int]
_LAYOUT = frozenset((b",", b";", b"(", b")", b"{", b"}", b'"', b"'", b"\\", b""))


def fingerprint_file(root: Node | None, source: bytes, language: Language, opening: Opening) -> str:
    if root and load_query(language, "header"):
        # Repaired text has no node: it may lie outside the root, and takes the space around it along.
        tokens = (source[: root.start_byte], *_tokens(root, source, _comments(root, language)), source[root.end_byte :])
        return _hash([bare for token in tokens if (bare := token.removeprefix(b"\xef\xbb\xbf").strip())])
    kept = [source[piece.start : piece.end] for piece in opening.pieces if piece.role != "header"]
    return _hash([*kept, source[opening.code :]])


def _comments(root: Node, language: Language) -> set[_Span]:
    query = load_query(language, "header")
    if query is None:
        return set()
    cursor = QueryCursor(query)
    cursor.set_max_start_depth(MAX_DEPTH)
    found = cursor.captures(root)
    return {node.byte_range for name in ("header", "comment") for node in found.get(name, ())}


def _tokens(top: Node, source: bytes, skipped: set[_Span], without: Node | None = None) -> Iterator[bytes]:
    pending: list[Node | bytes] = [top]
    while pending:
        node = pending.pop()
        if isinstance(node, bytes):
            yield node
        elif node == without or (node.byte_range in skipped and node != top) or (node.is_extra and not node.is_error):
            continue
        elif node.child_count:
            # Structure counts too: in Python only indentation says where a block ends.
            if node.is_named and node != top and not node.type.startswith("parenthesized"):
                yield node.type.encode()
                pending.append(b"/")
            pending += reversed(list(_with_gaps(node, source)))
        elif (text := source[node.start_byte : node.end_byte]) and _is_content(node, text):
            yield text.replace(b"'", b'"') if node.type.startswith("string_") and len(text) < 4 else text


def _is_content(node: Node, text: bytes) -> bool:
    return node.is_named or text.strip() not in _LAYOUT


def _with_gaps(node: Node, source: bytes) -> Iterator[Node | bytes]:
    """Children, and the text between them that some grammars leave without a node."""
    at = node.start_byte
    for child in [*node.children, None]:
        gap = source[at : child.start_byte if child else node.end_byte]
        if gap.strip().removeprefix(b"\xef\xbb\xbf") not in _LAYOUT:
            yield gap
        if child:
            yield child
            at = child.end_byte


def _hash(tokens: list[bytes]) -> str:
    return blake2b(b"\0".join(tokens).replace(b"\r\n", b"\n"), digest_size=8).hexdigest()
