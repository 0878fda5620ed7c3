"""# Module: syntax.code_hash

Hashes all of a file's code, so that a writer can prove that it changed only comments.

## Spec
- `hash_code(root, source, language, opening)` is a hash of everything but the comments and docstrings.

## Agentic Contracts
- With a grammar, `hash_code` ignores line ends, and the white space, commas, semicolons and round or curly brackets
  between tokens, but not the shape of the tree.
- Without a grammar, `hash_code` leaves out only the comments and blank space above the code.

## Evals
- comments_do_not_change_the_hash: new docstring, comments and line ends → the same hash
- code_changes_the_hash: another value, or a statement moved out of a block → another hash
"""

from collections.abc import Iterator
from hashlib import blake2b

from tree_sitter import Node, Query

from module_harness.model.facts import Opening
from module_harness.model.language import Language
from module_harness.syntax.queries import captures_in, load_query

_BOM = b"\xef\xbb\xbf"
_LAYOUT = frozenset((b",", b";", b"(", b")", b"{", b"}", b'"', b"'", b"\\", b""))


def hash_code(root: Node | None, source: bytes, language: Language, opening: Opening) -> str:
    query = load_query(language, "header")
    if root is None or query is None:
        kept = [source[piece.start : piece.end] for piece in opening.pieces if piece.role != "header"]
        return _hash([*kept, source[opening.code :]])
    # Repaired text has no node: it may lie outside the root, and takes the space around it along.
    tokens = [source[: root.start_byte], *_tokens(root, source, _comments(root, query)), source[root.end_byte :]]
    bare_tokens = [token.removeprefix(_BOM).strip() for token in tokens]
    return _hash([token for token in bare_tokens if token])


def _comments(root: Node, query: Query) -> set[tuple[int, int]]:
    found = captures_in(root, query)
    return {node.byte_range for node in [*found.get("header", ()), *found.get("comment", ())]}


def _tokens(root: Node, source: bytes, comments: set[tuple[int, int]]) -> Iterator[bytes]:
    pending: list[Node | bytes] = list(reversed(_children_and_gaps(root, source)))
    while pending:
        node = pending.pop()
        if isinstance(node, bytes):
            yield node
        elif node.byte_range in comments or (node.is_extra and not node.is_error):
            continue
        elif node.child_count:
            # Structure counts too: in Python only indentation says where a block ends.
            if node.is_named:
                yield node.type.encode()
                pending.append(b"/")
            pending += reversed(_children_and_gaps(node, source))
        else:
            text = source[node.start_byte : node.end_byte]
            if node.is_named or text.strip() not in _LAYOUT:
                yield text


def _children_and_gaps(node: Node, source: bytes) -> list[Node | bytes]:
    """Some grammars leave text between the children without a node."""
    parts: list[Node | bytes] = []
    done = node.start_byte
    for child in node.children:
        parts += _unless_layout(source[done : child.start_byte])
        parts.append(child)
        done = child.end_byte
    parts += _unless_layout(source[done : node.end_byte])
    return parts


def _unless_layout(gap: bytes) -> list[bytes]:
    if gap.strip().removeprefix(_BOM) in _LAYOUT:
        return []
    return [gap]


def _hash(tokens: list[bytes]) -> str:
    return blake2b(b"\0".join(tokens).replace(b"\r\n", b"\n"), digest_size=8).hexdigest()
