"""# Module: markup.evals

Reads an entry of the Evals section.

## Spec
- `read_eval(entry)` splits an entry into name, type, flag, description and test link, with any problem.

## Agentic Contracts
- Only brackets directly after the name are a type; in a description they are text.
- The description keeps its `(test: …)` link, so that writing it back loses nothing.

## Evals
- eval_forms_are_read: each separator and name style → the same name and description
- aspirational_is_a_flag: before or after the name, plain or italic → no part of the name
"""

import re

from module_harness.model.block import Entry, Eval, Problem
from module_harness.model.errors import HarnessError

_FLAG = re.compile(r"(?:\*{1,3}|(?<!\w)_{1,3})?\([*_]*aspirational[*_]*\)[*_]*", re.IGNORECASE)
_QUOTED = re.compile(r"\*\*(.+?)\*\*|`([^`]+)`")
# A bracket is skipped whole, since a type has a colon of its own.
_SEPARATOR = re.compile(r"\[[^\[\]\n]*\]|\(test:[^\n]*|(::+)|(:|[—–]|[ \xa0]--?(?=[ \xa0]|$)|\n)")
_LINK = re.compile(r"\(test:\s*((?:(?!\(test:).)+)\)\.?$")


def read_eval(entry: Entry) -> tuple[Eval | None, Problem | None]:
    first_line = entry.text.partition("\n")[0]
    link = _LINK.search(first_line) or _LINK.search(entry.text) if "(test:" in entry.text else None
    head, description = _split(entry.text)
    head, flags = _FLAG.subn("", head) if "(" in head else (head, 0)
    if leading := _FLAG.match(description):
        description, flags = description[leading.end() :].lstrip(" :—–-"), 1
    elif "spirational" in description and (trailing := re.search(rf" {_FLAG.pattern}\.?$", description, re.I)):
        description, flags = description[: trailing.start()], 1
    name, annotation = _name_and_annotation(head.strip())
    if not name:
        return None, Problem(entry.line, first_line, "this eval has no name")
    problem = None
    if annotation is not None:
        from module_harness.markup.eval_types import read_eval_type

        try:
            read_eval_type(annotation)
        except HarnessError as error:
            annotation, problem = None, Problem(entry.line, name, str(error))
    target = link[1].strip().strip("`\"'") if link else ""
    return Eval(name, description, entry.line, annotation or "", flags > 0, target), problem


def _split(text: str) -> tuple[str, str]:
    flag = _FLAG.match(text)
    start = len(text) - len(text[flag.end() :].lstrip(" :")) if flag else 0
    quoted = _QUOTED.match(text, start)
    if quoted and quoted[0].endswith(":**"):
        return text[: quoted.end() - 3] + "**", text[quoted.end() :].strip()
    head_end = rest = len(text)
    for found in _SEPARATOR.finditer(text, quoted.end() if quoted else start):
        if found[2] or found[0].startswith("(test:"):
            head_end, rest = found.start(), found.end() if found[2] and found[2] != "\n" else found.start()
            break
    if quoted:
        # Words straight after a quoted name describe it, with or without a separator.
        marks = re.compile(rf"(?:\s*(?:{_FLAG.pattern}|\[[^\[\]]*\]))*", re.I).match(text, quoted.end(), head_end)
        if marks and text[marks.end() : head_end].strip():
            head_end = rest = marks.end()
    return text[:head_end], text[rest:].strip(" \t\xa0")


def _name_and_annotation(head: str) -> tuple[str, str | None]:
    annotation = None
    if head.endswith("]") and "[" in head:
        head, _, annotation = head[:-1].rpartition("[")
    name = head.strip(" :\t\xa0")
    if name.startswith("__") and name.endswith("__") and "_" in name.strip("_"):
        return name[2:-2], annotation  # Bold, where `__init__` is a name.
    while quoted := _QUOTED.fullmatch(name):
        name = (quoted[1] or quoted[2]).strip()
        if quoted[1] and annotation is None:
            return _name_and_annotation(name)
    return name, annotation
