"""# Module: markup.evals

Reads an entry of the Evals section.

## Spec
- `read_eval(entry)` splits an entry into name, type, flag, description and test link, with any problem.

## Agentic Contracts
- `read_eval` takes only brackets directly after the name as a type; in a description they are text.
- `read_eval` leaves a `(test: …)` link in the description, so that writing it back loses nothing.

## Evals
- eval_forms_are_read: each separator and name style → the same name and description
- aspirational_is_a_flag: before or after the name, plain or italic → no part of the name
"""

import re

from module_harness.model.block import Entry, Eval, Problem
from module_harness.model.errors import HarnessError

_FLAG = re.compile(r"(?:\*{1,3}|(?<!\w)_{1,3})?\([*_]*aspirational[*_]*\)[*_]*", re.IGNORECASE)
_FLAGS_AND_TYPES = rf"(?:\s*(?:{_FLAG.pattern}|\[[^\[\]]*\]))*"
_QUOTED = re.compile(r"\*\*(.+?)\*\*|`([^`]+)`")
# A bracket is skipped whole, since a type has a colon of its own.
_SEPARATOR = re.compile(r"\[[^\[\]\n]*\]|\(test:[^\n]*|::+|(?P<sign>:|[—–]|[ \xa0]--?(?=[ \xa0]|$)|\n)")
_LINK = re.compile(r"\(test:\s*((?:(?!\(test:).)+)\)\.?$")


def read_eval(entry: Entry) -> tuple[Eval | None, Problem | None]:
    head, description = _split(entry.text)
    head, description, is_aspirational = _take_flag(head, description)
    name, annotation = _name_and_annotation(head.strip())
    if not name:
        first_line = entry.text.partition("\n")[0]
        return None, Problem(entry.line, first_line, "this eval has no name")
    problem = None
    if annotation is not None:
        from module_harness.markup.eval_types import read_eval_type

        try:
            read_eval_type(annotation)
        except HarnessError as error:
            annotation = None
            problem = Problem(entry.line, name, str(error))
    return Eval(name, description, entry.line, annotation or "", is_aspirational, _link(entry.text)), problem


def _link(text: str) -> str:
    if "(test:" not in text:
        return ""
    first_line = text.partition("\n")[0]
    found = _LINK.search(first_line) or _LINK.search(text)
    if found is None:
        return ""
    return found[1].strip().strip("`\"'")


def _take_flag(head: str, description: str) -> tuple[str, str, bool]:
    """Both without `(aspirational)`, and whether either had it."""
    flags_in_head = 0
    if "(" in head:
        head, flags_in_head = _FLAG.subn("", head)
    leading = _FLAG.match(description)
    if leading:
        return head, description[leading.end() :].lstrip(" :—–-"), True
    if "spirational" in description:
        trailing = re.search(rf" {_FLAG.pattern}\.?$", description, re.IGNORECASE)
        if trailing:
            return head, description[: trailing.start()], True
    return head, description, flags_in_head > 0


def _split(text: str) -> tuple[str, str]:
    """The name with its type and flag, and the description."""
    name_start = 0
    flag = _FLAG.match(text)
    if flag:
        name_start = len(text) - len(text[flag.end() :].lstrip(" :"))
    quoted = _QUOTED.match(text, name_start)
    if quoted and quoted[0].endswith(":**"):
        head = text[: quoted.end()].removesuffix(":**") + "**"
        return head, text[quoted.end() :].strip()
    head_end, description_start = _separator(text, quoted.end() if quoted else name_start)
    if quoted:
        # Words straight after a quoted name describe it, with or without a separator.
        marks = re.compile(_FLAGS_AND_TYPES, re.IGNORECASE).match(text, quoted.end(), head_end)
        if marks and text[marks.end() : head_end].strip():
            head_end = marks.end()
            description_start = marks.end()
    return text[:head_end], text[description_start:].strip(" \t\xa0")


def _separator(text: str, start: int) -> tuple[int, int]:
    """Where it starts and ends. A link or a line break ends the name too, but is part of the description."""
    for found in _SEPARATOR.finditer(text, start):
        if found[0] == "\n" or found[0].startswith("(test:"):
            return found.start(), found.start()
        if found["sign"]:
            return found.span()
    return len(text), len(text)


def _name_and_annotation(head: str) -> tuple[str, str | None]:
    annotation = None
    if head.endswith("]") and "[" in head:
        head, _, annotation = head[:-1].rpartition("[")
    name = head.strip(" :\t\xa0")
    if name.startswith("__") and name.endswith("__") and "_" in name.strip("_"):
        return name[2:-2], annotation  # Bold, where `__init__` is a name.
    quoted = _QUOTED.fullmatch(name)
    while quoted:
        in_bold, in_backticks = quoted.groups()
        name = (in_bold or in_backticks).strip()
        if in_bold and annotation is None:
            return _name_and_annotation(name)
        quoted = _QUOTED.fullmatch(name)
    return name, annotation
