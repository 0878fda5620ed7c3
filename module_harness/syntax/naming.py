"""# Module: syntax.naming

Turns the text of a name into the parts of a dotted name.

## Spec
- `name_of(node, source)` is the text of a name's node. `declared_name(declarator)` finds that node in a C
  declarator, and `core_type(written)` in a type. `bound_names(pattern)` finds those of a destructuring pattern.
- `name_parts(name)` splits a qualified name: `Store<T>::get` is `Store`, `get`.
- `interface_part(text)` is the part that stands for an implementation: `fmt::Display` is `<Display>`.
- `on_one_line(text)` has one space for each run of white space, if any is a line break or a tab. `squeezed(text)` has
  spaces only after a word, and before another, `&` or `*`.

## Agentic Contracts
- `interface_part` does not depend on how the type is wrapped, or on a trailing comma.

## Evals
- qualified_name_is_split: `Store<T>::get`, `Store::operator<=>`, `.:` → the owner apart, an operator whole
- interface_name_ignores_layout_and_paths: wrapped `convert::From<io::Error,>` → `<From<Error>>`
"""

import re

from tree_sitter import Node

from module_harness.syntax.queries import text_of

_TYPE_DEPTH = 8
_CORE_FIELDS = ("type", "name", "id", "constructor", "trait")
# The owners, then a member that is no plain word: `Store<T>::` and `~Store` or `operator<=>`.
_QUALIFIED_SIGN = r"((?:\w+(?:<[^()]*>)?\s*::\s*)++)(?!\w+(?:<[^=].*>)?$)(.+)"


def declared_name(declarator: Node) -> Node:
    """As in `*(*name[2])(int)`, the name is at the core of any number of wrappers."""
    node = declarator
    while node.type.endswith("declarator") and node.named_child_count:
        node = node.child_by_field_name("declarator") or node.named_children[-1]
    return node


def bound_names(pattern: Node) -> list[Node]:
    """The `a`, `c` and `d` of `{ a = x, b: [c], ...d }`."""
    names = []
    pending = [pattern]
    while pending:
        node = pending.pop()
        inner = node.child_by_field_name("value") or node.child_by_field_name("left")
        if inner is not None:
            pending.append(inner)
        elif node.child_count:
            pending += reversed(node.named_children)
        elif not node.is_extra:
            names.append(node)
    return names


def core_type(written: Node) -> Node:
    """The `Id` of `&mut a::Id<T>`."""
    node = written
    for _ in range(_TYPE_DEPTH):
        inner = [node.child_by_field_name(field) for field in _CORE_FIELDS]
        node = next(filter(None, inner), node)
    return node


def name_of(node: Node, source: bytes) -> str:
    """A literal such as `:get` or `:<<` stands for a name; the operator `:<|>` is one."""
    text = text_of(node, source)
    if text.startswith(":") and (node.type.endswith("symbol") or re.match(r":[\w\"']", text)):
        text = text[1:]
    if text.endswith((")", "const", "noexcept")) and node.child_count:
        # A conversion's node holds its empty parameters: `operator bool() const`.
        text = re.sub(r"(?<!operator)(?<=[\w>*&])\s*\(\)[\w\s]*$", "", text)
    return on_one_line(text)


def name_parts(name: str) -> tuple[str, ...]:
    """An operator such as `.:`, or a name with spaces, stays whole."""
    if not name:
        return ()
    if name.isidentifier():
        return (name,)
    qualified_sign = re.fullmatch(_QUALIFIED_SIGN, name)
    if qualified_sign:
        return (*name_parts(qualified_sign[1].rstrip(": ")), qualified_sign[2])
    bare = name
    for _ in range(min(name.count("<"), _TYPE_DEPTH)):
        bare = re.sub(r"(?<=\w)<(?!=>)[^<>]*>", "", bare)
    bare = re.sub(r"(?<=\w)\s*::\s*|^::(?=\w)", ".", bare)
    if not re.fullmatch(r"\.?\w\S*", bare):
        return (name,)
    return tuple(part for part in bare.split(".") if part)


def interface_part(text: str) -> str:
    unqualified = re.sub(r"(?:::)?\b(?:\w+(?:::|\.))+", "", squeezed(text))
    return f"<{unqualified}>"


def on_one_line(text: str) -> str:
    if text.isprintable():
        return text
    return " ".join(text.split())


def squeezed(text: str) -> str:
    spaced = " ".join(text.split())
    tight = re.sub(r"(?<!\w) | (?![\w&*])", "", spaced)
    return re.sub(r",(?=[>)\]])", "", tight)
