"""# Module: syntax.expansion

Writes out the C macros that stand in place of a declaration, so that the names which they make can be read.

## Spec
- `Macros(source)` holds a file's `#define`s. `Macros.named(name, before)` is the last `Macro` of that name above an
  offset, or None.
- `expand_declarations(source, find_macro)` gives the file with each such use written out, and the lines of those uses.
  A `FindMacro` takes a name and the offset of its use.

## Agentic Contracts
- `expand_declarations` takes only a use with arguments that starts a line and ends at a `;` or a line's end, outside
  function bodies. It keeps the number of every line, and judges no `#if`.
- `expand_declarations` leaves a use whose braces would not pair up, and writes out no more once macros have made a
  megabyte of text.

## Evals
- use_is_written_out: arguments, `##`, `#`, `...` and inner macros → filled in, on the line of the use
- other_uses_are_left: in a body, before one, unknown or with a lone brace → the same text
- runaway_macros_end: one that names itself, and ten that each repeat the next → once, and not at all
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from module_harness.syntax.preprocessor import split_source

_STRING = rb""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])'"""
_DEFINE = re.compile(rb"# ?define (\w+)(?:\(([^()]*)\))?(.*)")
_LAYOUT = re.compile(rb"(%b)|/\*[\s\S]*?\*/|//.*|\\?\r?\n" % _STRING)
# Round brackets, nested up to three deep.
_BRACKETS = rb"\((?:[^()]|\((?:[^()]|\((?:[^()])*+\))*+\))*+\)"
_BRACKETS_WITH_STRINGS = _BRACKETS.replace(b"[^()]", _STRING + b"|[^()]")
# A use starts its line and ends it, and no body follows.
_BRACE_OR_USE = re.compile(rb"[{};]|\n[ \t]*+([A-Z][A-Z\d_]{2}\w*+ ?%b)(?=;|[ \t]*+\r?(?:\n|\Z)(?!\s*+\{))" % _BRACKETS)
_HOLDS_DECLARATIONS = re.compile(rb"\b(?:namespace|class|struct|union|extern)\b[^()=]*+$")
_NAME = re.compile(rb"%b|\b([A-Z][A-Z\d_]{2}\w*+)" % _STRING)
_ARGUMENTS = re.compile(rb"\s*+%b" % _BRACKETS_WITH_STRINGS)
_ARGUMENT = re.compile(rb"""((?:%b|%b|[^,])*+),""" % (_STRING, _BRACKETS_WITH_STRINGS))
# A word of a value, with the `#` or `##` before it and the `##` after it.
_WORD = re.compile(rb"%b|(#{1,2})?\s*+(\w+)(?=(\s*##)?)" % _STRING)
_MOST_BYTES = 1_000_000
_DEEPEST = 20


class Macro(NamedTuple):
    """What a `#define` says."""

    parameters: list[bytes] | None
    value: bytes


FindMacro = Callable[[bytes, int], Macro | None]


class Macros:
    """The macros that one file defines."""

    def __init__(self, source: bytes) -> None:
        self._defined: dict[bytes, list[tuple[int, Macro]]] = {}
        for start, end in split_source(source).directives:
            found = _DEFINE.match(_on_one_line(source[start:end]))
            if found:
                name, listed, value = found.groups()
                parameters = None if listed is None else re.findall(rb"\w+|\.\.\.", listed)
                self._defined.setdefault(name, []).append((start, Macro(parameters, value.strip())))

    def named(self, name: bytes, before: int) -> Macro | None:
        for start, macro in reversed(self._defined.get(name, ())):
            if start < before:
                return macro
        return None


def expand_declarations(source: bytes, find_macro: FindMacro) -> tuple[bytes, set[int]]:
    expander = _Expander(find_macro)
    pieces = []
    lines = set()
    line = 1
    done = 0
    for start, end in _uses(split_source(source).code):
        use = _on_one_line(source[start:end])
        text = expander.expanded(use, start, ())
        if expander.bytes_left < 0:
            break
        if text == use or text.count(b"{") != text.count(b"}"):
            continue
        line += source.count(b"\n", done, start)
        lines.add(line)
        line_breaks = source.count(b"\n", start, end)
        pieces += [source[done:start], text, b"\n" * line_breaks]
        line += line_breaks
        done = end
    return b"".join([*pieces, source[done:]]), lines


def _uses(code: bytes) -> Iterator[tuple[int, int]]:
    may_declare = [True]
    heading_start = 0
    for found in _BRACE_OR_USE.finditer(code):
        if found[1] and may_declare[-1]:
            yield found.span(1)
        elif found[0] == b"{":
            is_holder = _HOLDS_DECLARATIONS.search(code, heading_start, found.start()) is not None
            may_declare.append(may_declare[-1] and is_holder)
        elif found[0] == b"}" and len(may_declare) > 1:
            may_declare.pop()
        heading_start = found.end()


class _Expander:
    """Replaces macros by their values, within one allowance of text."""

    def __init__(self, find_macro: FindMacro) -> None:
        self._find_macro = find_macro
        self.bytes_left = _MOST_BYTES

    def expanded(self, text: bytes, offset: int, inside: tuple[bytes, ...]) -> bytes:
        """`inside` are the macros whose values hold the text. None of them is replaced again."""
        pieces = []
        done = 0
        for found in _NAME.finditer(text):
            name = found[1]
            if not name or found.start() < done or name in inside or len(inside) > _DEEPEST or self.bytes_left < 0:
                continue
            macro = self._find_macro(name, offset)
            if macro is None:
                continue
            brackets = b""
            if macro.parameters is not None:
                following = _ARGUMENTS.match(text, found.end())
                if following is None:
                    continue
                brackets = following[0]
            value = self._filled(macro, brackets.strip(), offset, inside)
            pieces += [text[done : found.start()], self.expanded(value, offset, (*inside, name))]
            done = found.end() + len(brackets)
        return b"".join([*pieces, text[done:]])

    def _filled(self, macro: Macro, brackets: bytes, offset: int, inside: tuple[bytes, ...]) -> bytes:
        parameters = macro.parameters or []
        written = [argument.strip() for argument in _ARGUMENT.findall(brackets[1:-1] + b",")]
        arguments = dict(zip(parameters, written, strict=False))
        if b"..." in parameters:
            arguments[b"__VA_ARGS__"] = b", ".join(written[len(parameters) - 1 :])

        def replacement(word: re.Match[bytes]) -> bytes:
            sign, name, joins_next = word.groups()
            if name not in arguments or self.bytes_left < 0:
                return word[0]
            argument: bytes = arguments[name]
            self.bytes_left -= len(argument)
            if sign == b"#":
                return b'""'
            if sign or joins_next:
                # What `##` joins is taken as it is written.
                return (b"##" if sign else b" ") + argument
            return b" " + self.expanded(argument, offset, inside)

        self.bytes_left -= len(macro.value)
        return re.sub(rb"\s*+##\s*+", b"", _WORD.sub(replacement, macro.value)).strip()


def _on_one_line(text: bytes) -> bytes:
    """Without its comments."""
    plain = _LAYOUT.sub(lambda found: found[1] or b" ", text)
    return b" ".join(plain.split())
