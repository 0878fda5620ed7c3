"""# Module: trials.manual.notes

Tells an author's notes from the output that they stand in, as in `42  # the answer`.

## Spec
- `without_notes(shown, actual)` gives the lines to compare. A line such as `<more rows here>` becomes `...`, and so
  does a progress bar.
- `with_notes(new, shown, compared)` puts each note behind the new line that takes the place of its own. If there is no
  such line it gives None, unless the program prints such comments itself.

## Agentic Contracts
- `without_notes` leaves a line whole if the program printed it, whatever it looks like.

## Evals
- note_is_not_output_and_survives_an_update: `# note` or `<-- note` after a value → ignored, and kept
- description_or_progress_bar_stands_for_any_lines: shown, and not printed → the rest is compared
"""

import re
from difflib import SequenceMatcher

from module_harness.trials.expect.matching import has_wildcard, is_ellipsis, line_matches, output_matches

_NOTE = re.compile(r"(?<=\S)\s+(?:#|//|<-+|←)\s.*")
_DESCRIPTION = r"\s*\[?<[a-z]+(?: [a-z]+)+>\]?"
# Programs draw one only on a terminal, and a step has none.
_PROGRESS_BAR = r".*(?:\[[#=>\- ]{10,}\] +\d+%|\d+%\|[^|]{5,}\|).*"
_STANDS_FOR_ANY_LINES = re.compile(f"{_DESCRIPTION}|{_PROGRESS_BAR}")


def without_notes(shown: list[str], actual: list[str]) -> list[str]:
    if output_matches(shown, actual):
        return shown
    printed = set(actual)
    lines = []
    for line in shown:
        bare = "..." if _STANDS_FOR_ANY_LINES.fullmatch(line) else _NOTE.sub("", line)
        if bare == line or line in printed or _matches_any(line, actual):
            lines.append(line)
        else:
            lines.append(bare)
    return lines


def with_notes(new: list[str], shown: list[str], compared: list[str]) -> list[str] | None:
    if shown == compared:
        return new
    prints_comments = any(map(_NOTE.search, new))
    places = _new_places(compared, new)
    annotated = list(new)
    for old_place, (line, bare) in enumerate(zip(shown, compared, strict=True)):
        place = places.get(old_place)
        if line == bare:
            continue
        if place is None:
            # Where the program prints such comments itself, a line with one may simply have gone.
            if not prints_comments:
                return None
        elif _STANDS_FOR_ANY_LINES.fullmatch(line):
            annotated[place] = line if is_ellipsis(new[place]) else new[place]
        elif not _NOTE.search(new[place]):
            annotated[place] += line.removeprefix(bare)
    return annotated


def _matches_any(pattern: str, actual: list[str]) -> bool:
    return has_wildcard(pattern) and any(line_matches(pattern, line) for line in actual)


def _new_places(old: list[str], new: list[str]) -> dict[int, int]:
    places: dict[int, int] = {}
    for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        places.update(zip(range(old_start, old_end), range(new_start, new_end), strict=False))
    return places
