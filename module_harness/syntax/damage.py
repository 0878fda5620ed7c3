"""# Module: syntax.damage

Tells a syntax error that could hide a declaration from one that stays inside a body.

## Spec
- `hiding_error_line(damaged, source)` is the line of the first such error, or None. `damaged` are the containers
  of declarations that hold an error: the file, a type's member list, and the like.

## Agentic Contracts
- `hiding_error_line` counts an error that stands directly in a container, unless it is a stray sign or a missing `;`.
  It also counts one whose declaration has a lone round bracket outside its body, or has swallowed a line that, by its
  indentation, begins another.

## Evals
- error_among_declarations_is_hiding: broken signature, unclosed brace or string → its line
- error_inside_a_body_hides_nothing: nonsense in one function → an error line, but no hiding one
"""

import re

from tree_sitter import Node

from module_harness.markup.comments import line_start
from module_harness.syntax.repairs import first_error

# Two words, or a word and a bracket: `def tax`, `func (`, `greet()`. A label or a closing keyword has neither.
_DECLARATION_START = rb"(?:[A-Za-z_]\w*+(?:[ \t]++[\w*&(=]|[(<]))"
_BRACKETS = {"(": 1, ")": -1}


def hiding_error_line(damaged: list[Node], source: bytes) -> int | None:
    container_ids = {container.id for container in damaged}
    lines = []
    for container in damaged:
        if container.is_error:
            lines.append(_line_of_error(container))
            continue
        for child in container.children:
            if child.has_error and _could_hide(child, container_ids, source):
                lines.append(_line_of_error(child))
                break
    return min(lines, default=None)


def _could_hide(child: Node, container_ids: set[int], source: bytes) -> bool:
    if child.is_error:
        # A stray sign, as in an operator that the grammar lacks, is neither a declaration nor its end.
        return re.compile(rb"[\w(){}\[\]\"'`]").search(source, child.start_byte, child.end_byte) is not None
    if child.is_missing:
        return child.type != ";"
    path = _path_to_error(child)
    if any(node.id in container_ids for node in path):
        return False  # That container is judged by its own children.
    if _has_lone_bracket(child):
        return True
    if _involves_a_quote(path[-1], source):
        # Strings and code may have changed places anywhere above.
        return bool(_outdented_lines(child, child.start_byte, source))
    lines = _outdented_lines(child, _suspect_from(child, path[-1], source), source)
    return any(_starts_token(child, offset) for offset in lines)


def _has_lone_bracket(declaration: Node) -> bool:
    """Outside its body. `int load path);` is read as a variable with an error, and the function is lost."""
    balance = 0
    pending = [declaration]
    while pending:
        node = pending.pop()
        if not node.is_missing:
            balance += _BRACKETS.get(node.type, 0)
        body = node.child_by_field_name("body")
        pending += [child for child in node.children if child != body]
    return balance != 0


def _involves_a_quote(error: Node, source: bytes) -> bool:
    """Whether there is one on the error's lines."""
    if error.is_missing and error.type in ('"', "'", "`"):
        return True
    line_end = source.find(b"\n", error.end_byte)
    return re.search(rb"[\"'`]", source[line_start(source, error.start_byte) : line_end]) is not None


def _path_to_error(node: Node) -> list[Node]:
    path = [node]
    while not path[-1].is_error:
        damaged_children = [child for child in path[-1].children if child.has_error]
        if not damaged_children:
            break
        path.append(damaged_children[0])
    return path


def _suspect_from(declaration: Node, error: Node, source: bytes) -> int:
    """An error's line and those after it may be misread. A closer that never comes makes the whole body suspect."""
    start = source.rfind(b"\n", 0, error.start_byte)
    last = declaration
    while last.child_count:
        last = last.children[-1]
    if last.is_missing and last.type != ";" and last.parent is not None:
        start = min(start, last.parent.start_byte)
    return max(start, declaration.start_byte)


def _outdented_lines(declaration: Node, start: int, source: bytes) -> list[int]:
    """Where the text begins on each line that looks like the start of another declaration."""
    first_line = source[line_start(source, declaration.start_byte) : declaration.start_byte]
    indent = len(first_line) - len(first_line.lstrip())
    outdented = re.compile(rb"\n[ \t]{0,%d}+(?=%b)" % (indent, _DECLARATION_START))
    return [found.end() for found in outdented.finditer(source, start, declaration.end_byte)]


def _starts_token(declaration: Node, offset: int) -> bool:
    """A line inside a sound string or comment is only text."""
    token = declaration.descendant_for_byte_range(offset, offset + 1)
    if token is None or token.start_byte == offset:
        return True
    return token.has_error or (token.parent is not None and token.parent.has_error and not token.is_extra)


def _line_of_error(node: Node) -> int:
    return first_error(node).start_point[0] + 1
