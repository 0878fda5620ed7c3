"""# Module: render.context

Prints what an agent should know before it changes some files.

## Spec
- `render_context(modules, budget)` is the modules' blocks as compact Markdown, within a budget of tokens, unless that
  is too small even for the count of what is left out.

## Agentic Contracts
- When space is short, `render_context` keeps contracts first, then Spec entries, claims elsewhere, unmentioned symbols,
  prose and evals. Modules take turns, an entry is whole or absent, and the last line counts what is left out.
- `render_context` prints at most 20 claims elsewhere for one file, and counts the rest.
- `render_context` takes a token as four bytes of UTF-8.

## Evals
- short_budget_keeps_contracts_first: small budget → contracts, no evals, and within the budget
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from module_harness.claims.units import Ref, labels_of
from module_harness.model.resting import RestingClaim
from module_harness.project.context import Claim, ModuleContext

_BYTES_PER_TOKEN = 4
_OMITTED = "\n({} more left out)\n"
_MOST_CLAIMS_ELSEWHERE = 20


class _Rank(IntEnum):
    """What is kept first."""

    CONTRACT = 0
    SPEC = 1
    ELSEWHERE = 2
    UNMENTIONED = 3
    PROSE = 4
    EVAL = 5


class _Item(NamedTuple):
    """A line that is kept or left out as a whole."""

    rank: _Rank
    turn: int
    title: str
    """The heading of its module."""
    label: str
    """The heading of its list, if it is in one."""
    text: str


def render_context(modules: Sequence[ModuleContext], budget: int | None = None) -> str:
    items = []
    for module in modules:
        items += _items(module)
    whole = _render(items)
    if budget is None or len(whole.encode()) <= budget * _BYTES_PER_TOKEN:
        return whole
    room = budget * _BYTES_PER_TOKEN - len(_OMITTED.format(len(items)))
    kept = _most_important(items, room)
    text = _render([item for item in items if item in kept])
    return (text + _OMITTED.format(len(items) - len(kept))).lstrip()


def _most_important(items: list[_Item], room: int) -> set[_Item]:
    kept = set()
    titles = set()
    labels = set()
    for item in sorted(items, key=lambda item: (item.rank, item.turn)):
        needed = item.text
        if item.title not in titles:
            needed += item.title
        if (item.title, item.label) not in labels:
            needed += item.label
        cost = len(needed.encode())
        if cost <= room:
            room -= cost
            kept.add(item)
            titles.add(item.title)
            labels.add((item.title, item.label))
        elif item.rank == _Rank.CONTRACT:
            # Nothing less important goes in while a contract is left out.
            break
    return kept


def _items(module: ModuleContext) -> list[_Item]:
    title = f"\n## {module.file}\n"
    if module.is_untracked:
        title += "(Unreviewed: only its names were checked.)\n"
    items = []
    if module.prose or not module.has_block:
        items.append(_Item(_Rank.PROSE, 0, title, "", f"{module.prose or 'No harness.'}\n"))
    items += _bullets(_Rank.CONTRACT, title, "Contracts", _marked(module.contracts))
    items += _bullets(_Rank.SPEC, title, "Spec", _marked(module.spec))
    if module.unmentioned:
        opening = "Public, but not in the Spec" if module.has_block else "Public"
        names = ", ".join(f"`{name}`" for name in module.unmentioned)
        items.append(_Item(_Rank.UNMENTIONED, 0, title, "", f"{opening}: {names}\n"))
    items += _bullets(_Rank.EVAL, title, "Evals", _marked(module.evals))
    items += _bullets(_Rank.ELSEWHERE, title, "Claims elsewhere that rest on it", _elsewhere(module.claims_elsewhere))
    return items


def _bullets(rank: _Rank, title: str, label: str, texts: list[str]) -> list[_Item]:
    items = []
    for turn, text in enumerate(texts):
        indented = text.replace("\n", "\n  ")
        items.append(_Item(rank, turn, title, f"{label}:\n", f"- {indented}\n"))
    return items


def _marked(claims: Sequence[Claim]) -> list[str]:
    texts = []
    for claim in claims:
        mark = f"[{claim.doubt}] " if claim.doubt else ""
        texts.append(mark + claim.text)
    return texts


def _elsewhere(claims: Sequence[RestingClaim]) -> list[str]:
    texts = []
    for claim in claims[:_MOST_CLAIMS_ELSEWHERE]:
        rests_on = labels_of([Ref("this file", place.name) for place in claim.definitions])
        mark = "" if claim.state == "confirmed" else f"[{claim.state.upper()}] "
        texts.append(f"{mark}{claim.text} ({claim.file}:{claim.line}, on {rests_on})")
    if len(claims) > _MOST_CLAIMS_ELSEWHERE:
        texts.append(f"and {len(claims) - _MOST_CLAIMS_ELSEWHERE} more")
    return texts


def _render(items: Sequence[_Item]) -> str:
    pieces = []
    title = ""
    label = ""
    for item in items:
        if item.title != title:
            pieces += [item.title, item.label]
        elif item.label != label:
            pieces.append(item.label)
        pieces.append(item.text)
        title = item.title
        label = item.label
    return "".join(pieces).lstrip()
