"""# Module: analysis.arguments

Reads what stands between the brackets of a quoted call.

## Spec
- `read_arguments(rest)` gives an `Argument` for each place, from the text that follows a name. It gives None for what
  is not a signature: no brackets, empty ones, or an example with a value.

## Agentic Contracts
- It knows no language. `path: str`, `String path` and `path string` all give their words, and any may be the name.

## Evals
- loose_quotes_are_true: `…`, `self`, types, brackets for what is optional, and examples → no finding
  (test: test_loose_quotes_are_true)
"""

import re
from typing import Literal, NamedTuple

from module_harness.markup.inline import WORD

_TOKEN = r"""(?<![&<\w])'[^']*'|"(?:[^"\\]|\\.)*"|->|=>|."""
_VALUES = ("true", "false", "none", "null", "nil", "undefined", "nullptr")


class Argument(NamedTuple):
    """One place in a quoted call."""

    kind: Literal["name", "pattern", "more"]
    """A `pattern` fits any one parameter, and `more` any number of them."""
    text: str
    words: tuple[str, ...] = ()
    default: str = ""


def read_arguments(rest: str) -> list[Argument] | None:
    places = _places(re.sub(r"^(?:[!?]|<[^()]*>|\[[^()]*\])(?=\()", "", rest))
    if not places:
        return None
    arguments = []
    for place in places:
        argument = _argument(place)
        if argument is None:
            return None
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
        if token == ")" and depth == 0:
            return [place.strip() for place in places if place.strip() not in ("", "*", "/", "void")]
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
    head, _, default = re.sub(r"\s*(?:(?<![=!<])=(?![=>])|\\\\)\s*", "\0", text, count=1).partition("\0")
    if re.search(r"…|\.\.|^\*|^\[|^\{|^etc\b|\*$", head):
        return Argument("more", text)
    if head == "_" or head.startswith("("):
        return Argument("pattern", text)
    labelled = re.fullmatch(r"""(\w+): *([-\d"':].*|true|false|nil|null)""", head)
    if labelled and not default:
        head, default = labelled.groups()
    name, colon, _ = head.partition(": ")
    words = WORD.findall(head)
    is_declaration = re.fullmatch(r"[\w$&*@?:<>\[\], ]+" if not colon else r"[\w$&@? ]+", name) is not None
    if not is_declaration or not words or words[0][0].isdigit() or head.startswith(":"):
        return None
    if words[0].lower() in _VALUES or words[0] == "new" != head:
        return None
    return Argument("name", text, tuple(words), default)
