"""# Module: analysis.arguments

Reads what stands between the brackets of a quoted call.

## Spec
- `read_arguments(rest)` gives an `Argument` for each place, from the text that follows a name. It gives None for what
  is not a signature: no brackets, empty ones, or an example with a value.
- `grouped_arguments(text)` are those with a default in the square or curly brackets that start a text.

## Agentic Contracts
- `read_arguments` knows no language. `path: str`, `String path` and `path string` all give their words, and any may be
  the name.

## Evals
- loose_quotes_are_true: `…`, `self`, types, brackets for what is optional, and examples → no finding
  (test: test_loose_quotes_are_true)
"""

import re
from typing import Literal, NamedTuple

from module_harness.markup.inline import WORD

_TOKEN = r"""(?<![&<\w])'[^']*'|"(?:[^"\\]|\\.)*"|->|=>|."""
_VALUES = ("true", "false", "none", "null", "nil", "undefined", "nullptr")
# What may stand between a name and its brackets: `!`, `?`, `<T>` or `[T]`.
_BEFORE_BRACKETS = r"^(?:[!?]|<[^()]*>|\[[^()]*\])(?=\()"
# A lone `=`, or Elixir's `\\`.
_DEFAULT_SIGN = r"\s*(?:(?<![=!<])=(?![=>])|\\\\)\s*"
_ANY_NUMBER = r"…|\.\.|^\*|^\[|^\{|^etc\b|\*$|^&(?:block|blk)$"
# In a type: a lifetime, a package's name, a function's own parameters, and the braces of `interface{}`.
_TYPE_DETAILS = r"(?<=&)'\w+ |(?<=[ *\]<])\w+\.(?=\w)|(?<= func)\(.*\)|\{\}"
_LABELLED_LITERAL = r"""(\w+): *([-\d"':].*|true|false|nil|null)"""
_NO_PLACES = ("", "*", "/", "void")


class Argument(NamedTuple):
    """One place in a quoted call."""

    kind: Literal["name", "pattern", "more"]
    """A `pattern` fits any one parameter, and `more` any number of them."""
    text: str
    words: tuple[str, ...] = ()
    default: str = ""


def read_arguments(rest: str) -> list[Argument] | None:
    places = _places(re.sub(_BEFORE_BRACKETS, "", rest))
    if not places:
        return None
    arguments = []
    for place in places:
        argument = _argument(place)
        if argument is None:
            return None
        arguments.append(argument)
    # Kotlin and Swift write a last argument that is a closure after the brackets.
    if re.search(r"\) *\{", rest):
        arguments.append(Argument("more", ""))
    return arguments


def grouped_arguments(text: str) -> list[Argument]:
    if not text.startswith(("{", "[")):
        return []
    arguments = []
    for place in _places(f"({text[1:]}"):
        argument = _argument(place)
        if argument and argument.kind == "name" and re.search(_DEFAULT_SIGN, place):
            arguments.append(argument)
    return arguments


def _places(text: str) -> list[str]:
    if not text.startswith("("):
        return []
    # Swift writes `move(from:to:)`, and manuals write `load(path[, mode])`.
    if re.match(r"\((?:\w+:)+\)", text):
        text = text.replace(":", ",")
    text = re.sub(r"\s*\[\s*,", ", [", text)
    places = [""]
    depth = 0
    for token in re.findall(_TOKEN, text[1:]):
        if token in (")", "]", "}") and depth == 0:
            return [place.strip() for place in places if place.strip() not in _NO_PLACES]
        if token == "," and depth == 0:
            places.append("")
            continue
        if token in ("(", "[", "{", "<"):
            depth += 1
        elif token in (")", "]", "}", ">"):
            depth -= 1
        places[-1] += token
    return []


def _argument(text: str) -> Argument | None:
    head, default = _head_and_default(text)
    if " " in head:
        head = re.sub(_TYPE_DETAILS, "", head)
    if re.search(_ANY_NUMBER, head):
        return Argument("more", text)
    if head == "_" or head.startswith(("(", "this.", "super.")):
        return Argument("pattern", text)
    labelled = re.fullmatch(_LABELLED_LITERAL, head)
    if labelled and not default:
        head, default = labelled.groups()
    words = WORD.findall(head)
    if not words or not _is_declaration(head) or _is_value(head, words[0]):
        return None
    return Argument("name", text, tuple(words), default)


def _head_and_default(text: str) -> tuple[str, str]:
    sign = re.search(_DEFAULT_SIGN, text)
    if sign is None:
        return text, ""
    return text[: sign.start()], text[sign.end() :]


def _is_declaration(head: str) -> bool:
    name, colon, _ = head.partition(": ")
    if colon:
        # Any type may follow the colon.
        return re.fullmatch(r"[\w$&@? ]+", name) is not None
    return re.fullmatch(r"(?:[\w$&*@?:<>\[\], ]|\b\|\b)+", head) is not None


def _is_value(head: str, first_word: str) -> bool:
    """A number, a Ruby symbol, a literal word or `new Thing`."""
    if first_word[0].isdigit() or head.startswith(":") or first_word.lower() in _VALUES:
        return True
    return first_word == "new" and head != "new"
