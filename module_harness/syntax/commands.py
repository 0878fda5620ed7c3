r"""# Module: syntax.commands

Finds where a command for Bash ends, and the words in it. The real shell runs the original text.

## Spec
- `first_command(lines)` gives the lines of the first whole command. If it never ends, they are the first line and
  those that a last `\`, `|` or `&&` joins to it.
- `simple_commands(text)` gives each `SimpleCommand` of a text's first whole command in order, those in loops and
  substitutions too. `SimpleCommand.argv` is its words, unquoted, from its program on. `unquote(word)` does that for
  one word.
- `without_heredocs(text)` is a command without the bodies of its here-documents.

## Agentic Contracts
- `first_command` reads only as many lines as the command has, unless it never ends. What follows it may be any text.
- `first_command` never shows the grammar the body of a here-document, since it fails on many that Bash accepts.

## Evals
- command_ends_where_bash_ends_it: quotes, heredocs, loops and continuations → the line at which `bash -n` accepts it
- broken_command_swallows_no_other: a placeholder, a stray bracket, an open quote → its own lines alone
- words_and_redirections_are_told_apart: assignments, redirections, pipes and substitutions → each command's words
- any_text_can_be_scanned: arbitrary text → an answer within its lines, and no exception
"""

import re
import shlex
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from tree_sitter import Node

from module_harness.languages.registry import Registry
from module_harness.model.errors import HarnessError
from module_harness.syntax.parser import parse

_LANGUAGES = Registry()
_MOST_LINES = 400
_COMMANDS = ("command", "declaration_command", "unset_command")
_REDIRECTS = ("file_redirect", "herestring_redirect")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_HEREDOC = re.compile(rb"""<<-?[ \t]*((?:'[^']*'|"[^"]*"|[^\s;&|<>()'"])+)""")
_PLACEHOLDER = re.compile(rb"(?<!<)<\w[\w ./|:=-]*>(?!&)")
_JOINS_THE_NEXT_LINE = re.compile(r"(?:\\|\||&&)$")
_MAY_OPEN = re.compile(r"""['"`({\\|&]|\[\[|\b(?:if|case|for|while|until|select|function)\b""")


class SimpleCommand(NamedTuple):
    """One program with its arguments, as they are written."""

    words: tuple[str, ...]
    redirections: tuple[tuple[str, str], ...]
    """Each operator with its target. A here-document has the operator `<<`."""
    in_background: bool

    @property
    def argv(self) -> list[str]:
        return [unquote(word) for word in dropwhile(_ASSIGNMENT.match, self.words)]


class _Command(NamedTuple):
    """The lines of a command that have been read so far."""

    lines: list[str]
    code: bytes
    """Without the bodies of here-documents, and with `<` in place of each `<<`."""
    heredoc_starts: list[int]


def first_command(lines: Iterable[str]) -> list[str]:
    return _read_command(iter(lines)).lines


def without_heredocs(text: str) -> str:
    if "<<" not in text:
        return text
    return _read_command(iter(text.split("\n"))).code.decode().rstrip("\n")


@lru_cache(maxsize=256)
def simple_commands(text: str) -> tuple[SimpleCommand, ...]:
    command = _read_command(iter(text.split("\n")))
    found = []
    for node in _walk(_parse(command.code)):
        if node.type in _COMMANDS:
            found.append(_simple_command(node, command))
    return tuple(simple for simple in found if simple.words)


def unquote(word: str) -> str:
    try:
        return " ".join(shlex.split(word))
    except ValueError:
        return word


def _read_command(lines: Iterator[str]) -> _Command:
    taken: list[str] = []
    code = b""
    heredoc_starts: list[int] = []
    least: _Command | None = None
    awaited: list[str] = []
    for number, line in enumerate(lines):
        taken.append(line)
        code, heredocs = _take_heredocs(code + line.encode(errors="replace") + b"\n")
        heredoc_starts += heredocs
        awaited += heredocs.values()
        if not line.endswith("\\"):
            bodies = _bodies(lines, awaited)
            if bodies is None:
                break
            taken += bodies
            awaited = []
        if least is None and not _JOINS_THE_NEXT_LINE.search(line):
            least = _Command(list(taken), code, heredoc_starts)
        if not _may_go_on(code):
            return _Command(taken, code, heredoc_starts)
        if least is not None and number >= _MOST_LINES:
            break
    return least or _Command(taken, code, heredoc_starts)


def _may_go_on(code: bytes) -> bool:
    if not _MAY_OPEN.search(code.decode()):
        return False
    # No later line can mend `tool <file>`, though the grammar would seek the target of its `>` there.
    root = _parse(_PLACEHOLDER.sub(b"_", code))
    return root is not None and root.has_error


def _take_heredocs(code: bytes) -> tuple[bytes, dict[int, str]]:
    """Gives the last line of each new here-document, by the place of its operator."""
    last_lines = {}
    while b"<<" in code:
        found = _first_heredoc(code)
        if found is None:
            break
        last_lines[found.start()] = unquote(found[1].decode())
        operator = code[found.start() : found.start(1)]
        code = code[: found.start()] + b"<".ljust(len(operator)) + code[found.start(1) :]
    return code, last_lines


def _first_heredoc(code: bytes) -> re.Match[bytes] | None:
    for node in _walk(_parse(code)):
        following = node.next_sibling
        # In arithmetic, `<<` is a shift.
        if node.type in ("<<", "<<-") and following is not None and following.type == "heredoc_start":
            return _HEREDOC.match(code, node.start_byte)
    return None


def _bodies(lines: Iterator[str], last_lines: list[str]) -> list[str] | None:
    """None if one of them never ends."""
    taken = []
    for last_line in last_lines:
        for line in lines:
            taken.append(line)
            if line.lstrip("\t").rstrip() == last_line:
                break
        else:
            return None
    return taken


def _simple_command(node: Node, command: _Command) -> SimpleCommand:
    parts = list(node.children)
    statement = node
    # The grammar hangs the redirections of a last command on its whole pipeline or list.
    while statement.parent is not None and _ends_with(statement.parent, statement):
        statement = statement.parent
        if statement.type == "redirected_statement":
            parts += statement.children[1:]
    words = [part for part in parts if part.type not in _REDIRECTS]
    redirections = []
    for redirect in parts:
        if redirect.type not in _REDIRECTS:
            continue
        operator, *targets = dropwhile(lambda child: child.type == "file_descriptor", redirect.children)
        spelling = command.code[redirect.start_byte : operator.end_byte].decode()
        if operator.start_byte in command.heredoc_starts:
            spelling = "<<"
        redirections.append((spelling, "".join(_texts(targets[:1], command.code))))
        # It also takes the arguments after a redirection for further targets.
        words += targets[1:]
    words.sort(key=lambda word: word.start_byte)
    texts = dropwhile(lambda word: word == "time", _texts(words, command.code))
    return SimpleCommand(tuple(texts), tuple(redirections), _is_in_background(node))


def _ends_with(outer: Node, inner: Node) -> bool:
    if outer.type == "redirected_statement":
        return outer.children[0] == inner
    return outer.type in ("pipeline", "list", "negated_command") and outer.children[-1] == inner


def _is_in_background(node: Node) -> bool:
    outer: Node | None = node
    while outer is not None:
        if outer.next_sibling is not None and outer.next_sibling.type == "&":
            return True
        outer = outer.parent
    return False


def _texts(nodes: list[Node], code: bytes) -> list[str]:
    """Nodes that touch are one word."""
    texts: list[str] = []
    end = -1
    for node in nodes:
        text = code[node.start_byte : node.end_byte].decode(errors="replace")
        if node.start_byte == end and texts:
            texts[-1] += text
        elif text and node.type != "comment":
            texts.append(text)
        end = node.end_byte
    return texts


def _walk(root: Node | None) -> Iterator[Node]:
    waiting = [root] if root is not None else []
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(node.children)


@lru_cache(maxsize=1)
def _parse(code: bytes) -> Node | None:
    try:
        return parse(code, _LANGUAGES.named("bash"))
    except HarnessError:
        # The shell will say what is wrong with text that is too tangled to parse.
        return None
