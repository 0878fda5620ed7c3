"""# Module: claims.spans

Reads the code spans of a passage as the paths and names that they could be.

## Spec
- `paths_in(text)` gives a `WrittenPath` for each span, or word of a command, that has the form of a path or a glob.
- `names_in(text)` gives a `WrittenName` for each span that is a name, alone or with its arguments, type or value.
  `WrittenName.is_plain_word` is true for one that could as well be English.

## Agentic Contracts
- `paths_in` and `names_in` go by the text alone. Whether the project has such a path or name is decided elsewhere.
- A word of a command is no name to `names_in`, and is a path to `paths_in` only with a slash or an extension.

## Evals
- spans_are_read_as_paths: lines, members, braces, placeholders and commands → those paths; URLs and `~` → none
- spans_are_read_as_names: calls, members and values → those names; commands and options → none
"""

import re
from typing import NamedTuple

from module_harness.analysis.mentions import leading_path
from module_harness.markup.inline import CODE_SPAN

_PLACE = re.compile(
    r"(?P<path>[^:#|;&=\\\"'\0]+)"
    r"(?:(?::|#L)(?P<first>\d{1,9})(?:[-–]L?(?P<last>\d{1,9})|:\d+)?|(?:::?|#)(?P<name>[\w$.:#-]+)(?:\(.*\))?)?"
)
# Nothing, or the start of arguments, a type, a value or a body, or the end of a tag.
_AFTER_A_NAME = re.compile(r"$|[(<\[!?]|: | ?[={]| ?/>|>$")
_ALTERNATIVES = re.compile(r"\{([^{}]*,[^{}]*)\}")
_PLACEHOLDER = re.compile(r"<[\w -]+>|\$?\{[\w-]+\}")
_MOST_ALTERNATIVES = 32
_MOST_WILDCARDS = 6
_LONGEST_SPAN = 300


class WrittenPath(NamedTuple):
    """A path as a passage has it. A placeholder in it has become `*`."""

    path: str
    lines: tuple[int, int] | None = None
    name: str = ""
    """The definition after `::`."""


class WrittenName(NamedTuple):
    """A name as a passage has it."""

    owner: str
    """The type or module before it, if any."""
    name: str
    is_called: bool

    @property
    def is_plain_word(self) -> bool:
        return not self.owner and not self.is_called and self.name.isalpha() and self.name.islower()


def paths_in(text: str) -> list[WrittenPath]:
    paths = []
    for span in _spans(text):
        words = [span]
        if " " in span:
            parts = [word.strip("\"',;") for word in re.split("[ =]", span)]
            words += [word for word in parts if re.search(r"/|\w\.[A-Za-z]", word)]
        for word in words:
            paths += _read_path(word)
    return paths


def names_in(text: str) -> list[WrittenName]:
    names = []
    for span in _spans(text):
        parts, rest = leading_path(span)
        parts = [part for part in parts if part]
        if parts and "*" not in parts[-1] and _AFTER_A_NAME.match(rest):
            owner = parts[-2] if len(parts) > 1 else ""
            names.append(WrittenName(owner, parts[-1], rest.startswith(("(", "!("))))
    return names


def _spans(text: str) -> list[str]:
    return [span.strip() for _, span in CODE_SPAN.findall(text) if len(span) <= _LONGEST_SPAN]


def _read_path(word: str) -> list[WrittenPath]:
    found = _PLACE.fullmatch(word)
    if found is None or word.startswith(("~", "-", "$")):
        return []
    lines = None
    if found["first"]:
        lines = (int(found["first"]), int(found["last"] or found["first"]))
    # `pkg/...` is Go's way to say "and all below it", and `@path` an agent's to include a file.
    path = found["path"].removesuffix("...").removeprefix("@")
    # `<name>.json` is a form of name, and no file of this project.
    if re.fullmatch(r"\.\w+", _PLACEHOLDER.sub("", path)) and _PLACEHOLDER.match(path):
        return []
    paths = []
    for alternative in _alternatives(path):
        glob = _PLACEHOLDER.sub("*", alternative)
        if _is_specific(glob):
            paths.append(WrittenPath(glob, lines, found["name"] or ""))
    return paths


def _is_specific(path: str) -> bool:
    return re.search(r"\w", path) is not None and path.count("*") <= _MOST_WILDCARDS


def _alternatives(path: str) -> list[str]:
    paths = [path]
    while len(paths) <= _MOST_ALTERNATIVES:
        found = _ALTERNATIVES.search(paths[0])
        if found is None:
            break
        braced = paths.pop(0)
        for choice in found[1].split(","):
            paths.append(braced[: found.start()] + choice.strip() + braced[found.end() :])
    return paths
