"""# Module: hook.wording

Puts what the hook has found into words for a coding agent.

## Spec
- `faults_text(faults)` lists the findings that prove a header wrong.
- `doubts_text(doubts, review, root)` quotes each `Doubt`, and `reminder_text(places, review)` names up to ten places of
  those that were quoted before. `review` is the command that shows them. `those_that_fit(doubts)` are the ones that
  `doubts_text` has room for.
- `folder_text(root)` says where the paths that follow start.
- `failure_text(cause)` says that nothing was checked, and why.
- `joined(texts)` makes one answer of several, cut to stay under Claude Code's limit of 10,000 characters.

## Agentic Contracts
- `faults_text`, `doubts_text` and `reminder_text` state facts and give no orders of their own: an order in a tool's
  result may be taken for an injection.
- `doubts_text` never calls a doubted entry wrong.
- `faults_text` and `doubts_text` list at most 20 items, in about 4,000 characters, and count the rest.

## Evals
- hook_stays_brief: 500 findings → 20, and a count of the rest (test: test_hook_stays_brief)
- long_entries_stay_within_the_limit: many long entries and findings → under 10,000 characters
  (test: test_long_entries_stay_within_the_limit)
"""

from collections.abc import Sequence
from typing import NamedTuple

from module_harness.render.printable import printable

_MOST_ITEMS = 20
_MOST_CHARACTERS = 4000
_LONGEST_ANSWER = 9900
_LONGEST_ITEM = 400
_MOST_REASONS = 3
_MOST_PLACES = 10


class Doubt(NamedTuple):
    """An entry that needs reading."""

    place: str
    text: str
    reasons: list[str]


def faults_text(faults: Sequence[str]) -> str:
    if not faults:
        return ""
    opening = "module-harness: these harnesses no longer agree with their code."
    return "\n".join([opening, *_listed(faults, "module-harness check")])


def doubts_text(doubts: Sequence[Doubt], review: str, root: str) -> str:
    if not doubts:
        return ""
    items = [_quoted(doubt) for doubt in doubts]
    opening = "module-harness: these entries need reading against the code as it is now. They may still be true."
    closing = (
        f"From {printable(root)}, `{printable(review)}` shows each with the change. "
        "`module-harness confirm FILE:LINE` records an entry that has been read and holds, or has been corrected."
    )
    return "\n".join([opening, *_listed(items, "module-harness review"), closing])


def those_that_fit(doubts: Sequence[Doubt]) -> Sequence[Doubt]:
    lines = _lines_that_fit([_quoted(doubt) for doubt in doubts])
    return doubts[: len(lines)]


def folder_text(root: str) -> str:
    return f"module-harness: the paths below start at {printable(root)}."


def reminder_text(places: Sequence[str], review: str) -> str:
    if not places:
        return ""
    shown = printable(", ".join(places[:_MOST_PLACES]))
    if len(places) > _MOST_PLACES:
        shown += f" and {len(places) - _MOST_PLACES} more"
    return f"module-harness: entries that were quoted earlier are still unconfirmed: {shown}. `{review}` shows them."


def failure_text(cause: str) -> str:
    return f"module-harness: the project could not be checked: {printable(cause)[:_MOST_CHARACTERS]}"


def joined(texts: Sequence[str]) -> str:
    whole = "\n\n".join(filter(None, texts))
    if len(whole) <= _LONGEST_ANSWER:
        return whole
    # It takes several projects to get here.
    kept = whole[:_LONGEST_ANSWER].rpartition("\n")[0]
    return f"{kept}\nThere is more, which `module-harness check` lists."


def _quoted(doubt: Doubt) -> str:
    reasons = "; ".join(doubt.reasons[:_MOST_REASONS])
    return f"{doubt.place} ({reasons}): “{doubt.text}”"


def _listed(items: Sequence[str], command: str) -> list[str]:
    lines = _lines_that_fit(items)
    if len(lines) < len(items):
        lines.append(f"- and {len(items) - len(lines)} more, which `{command}` lists")
    return lines


def _lines_that_fit(items: Sequence[str]) -> list[str]:
    lines = []
    room = _MOST_CHARACTERS
    for item in items[:_MOST_ITEMS]:
        line = f"- {printable(item)}"
        if len(line) > _LONGEST_ITEM:
            line = line[:_LONGEST_ITEM] + "…"
        room -= len(line)
        if room < 0:
            break
        lines.append(line)
    return lines
