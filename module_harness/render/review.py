"""# Module: render.review

Writes out `review` and `confirm` for a person or an agent to read.

## Spec
- `render_review(review, root, colour)` shows each entry with the code that bears on it, and then what to do.
- `render_confirmed(confirmed, root)` says what was put on record, and for up to 20 entries on what each now rests.

## Agentic Contracts
- The places in `render_review` and `render_confirmed` are from the working folder, in the form that `confirm` takes.
- `render_review` prints code that several entries share under the first, and cuts long code with a note.

## Evals
- review_text_is_enough_to_decide: changed constant → the entry, the diff, and the command that confirms it
- review_keeps_text_as_text: control characters in an entry and in code → escaped
"""

import textwrap
from collections import Counter
from collections.abc import Sequence

from module_harness.claims.entries import EXISTS
from module_harness.claims.units import WHOLE_FILE, label_of
from module_harness.model.results import EvidencePlace
from module_harness.model.review import ChangedEvidence, CodeExcerpt, Confirmed, Review, ReviewEntry
from module_harness.render.printable import printable
from module_harness.render.text import counted, painter, shown_place
from module_harness.workspace.root import shown_path

_WIDTH = 100
_MOST_CODE_LINES = 80
_LONGEST_CODE_LINE = 200
_MOST_NAMES = 8
_MOST_ENTRIES_TOLD = 20
_SECTIONS = {"spec": "Spec", "contracts": "Contract", "evals": "Eval", "page": "Page"}
_NO_EVIDENCE = {"evals": "nothing: it has no test", "page": "nothing: its evidence is gone"}
_STATE_COLOURS = {"suspect": "error", "reworded": "warning", "unreviewed": "warning", "confirmed": "added"}
_SIGN_COLOURS = {"+": "added", "-": "removed"}
_IS_NEW = "is new to it"
_WHAT_HAPPENED = {
    "gone": "is gone",
    "hidden": "is hidden by a syntax error",
    "signature": "changed",
    "body": "changed",
    "types": "has other types",
    "import": "takes a name from another place",
    "lost": "has lost its card of the record",
    "new-test": "is the first test of this eval",
}


def render_review(review: Review, root: str, *, colour: bool = False) -> str:
    if not review.entries_total and not review.entries:
        return "There are no entries under these paths."
    if not review.entries:
        return "Nothing needs a look."
    writer = _Writer(review, root, colour=colour)
    paragraphs = [writer.entry(entry) for entry in review.entries]
    return "\n\n".join([*paragraphs, _what_to_do(review.entries, root)])


def render_confirmed(confirmed: Confirmed, root: str) -> str:
    lines = []
    if len(confirmed.entries) <= _MOST_ENTRIES_TOLD:
        for entry in confirmed.entries:
            rests_on = _names(entry.evidence, entry.file, root) or _NO_EVIDENCE.get(entry.section, "nothing")
            lines.append(printable(f"{shown_place(root, entry.file, entry.line)} rests on {rests_on}"))
    if confirmed.entries:
        lines.append(f"Confirmed {counted(len(confirmed.entries), 'entry', 'entries')}. Commit .module-harness/record.")
    else:
        lines.append("No entry was put on record.")
        if not confirmed.still_in_doubt:
            lines.append("To add entries, run `module-harness scaffold FILE`, or name a Markdown page.")
    if confirmed.still_in_doubt:
        left = counted(confirmed.still_in_doubt, "entry still needs", "entries still need")
        lines.append(f"In the same files, {left} a look: run `module-harness review`.")
    return "\n".join(lines)


class _Writer:
    """Writes the entries of one review, and remembers which code it has shown."""

    def __init__(self, review: Review, root: str, *, colour: bool) -> None:
        self._code = review.code
        self._root = root
        self._paint = painter(colour=colour)
        self._shown_under: dict[int, str] = {}

    def entry(self, entry: ReviewEntry) -> str:
        place = printable(shown_place(self._root, entry.file, entry.line))
        title = self._paint(_STATE_COLOURS[_state_of(entry)], _state_of(entry))
        lines = [f"{title} {self._paint('strong', place)} ({_SECTIONS[entry.section]})", *_wrapped(entry.text)]
        if entry.was:
            lines += _wrapped(f"It said: {entry.was}")
        for change in entry.changes:
            lines += self._piece(change, _WHAT_HAPPENED[change.difference], place)
        shown = {(change.file, change.name) for change in entry.changes}
        for evidence in entry.evidence:
            if evidence.code is not None:
                shown.add((evidence.file, evidence.name))
                lines += self._piece(evidence, _IS_NEW if entry.state == "suspect" else "", place)
        others = [evidence for evidence in entry.evidence if (evidence.file, evidence.name) not in shown]
        # Inferred evidence is a wide net, and a list of it helps nobody to judge a change.
        is_unchanged_page = entry.section == "page" and not entry.changes
        if others and (entry.cited or entry.state == "confirmed" or is_unchanged_page):
            label = "Also rests on" if shown else "Rests on"
            most = len(others) if entry.cited else _MOST_NAMES
            lines += ["", *_wrapped(f"{label} {_names(others, entry.file, self._root, most)}.")]
        return "\n".join(lines)

    def _piece(self, piece: ChangedEvidence | EvidencePlace, what_happened: str, entry_place: str) -> list[str]:
        label = label_of(piece.name, "this file")
        heading = f"{shown_place(self._root, piece.file, piece.line)}: {label} {what_happened}".rstrip()
        if piece.name == EXISTS:
            heading = f"{shown_path(self._root, piece.file)} {what_happened}"
        elif what_happened in (_WHAT_HAPPENED["gone"], _WHAT_HAPPENED["hidden"]):
            heading = f"{shown_path(self._root, piece.file)}: {label} {what_happened}"
        heading = "  " + self._paint("frame", printable(heading))
        if piece.code is None:
            return ["", heading]
        if piece.code in self._shown_under:
            return ["", f"{heading}, as shown under {self._shown_under[piece.code]}"]
        self._shown_under[piece.code] = entry_place
        excerpt = self._code[piece.code]
        if isinstance(piece, ChangedEvidence) and not excerpt.is_diff:
            heading += "; it is now"
        return ["", heading, *self._code_lines(excerpt)]

    def _code_lines(self, excerpt: CodeExcerpt) -> list[str]:
        lines = excerpt.text.expandtabs(4).rstrip().split("\n")
        if excerpt.is_diff:
            signs = [line[:1] for line in lines]
            code = "\n".join(line[1:] for line in lines)
        else:
            signs = [" "] * len(lines)
            code = "\n".join(lines)
        texts = textwrap.dedent(code).split("\n")
        written = []
        for sign, text in zip(signs[:_MOST_CODE_LINES], texts, strict=False):
            if len(text) > _LONGEST_CODE_LINE:
                text = text[:_LONGEST_CODE_LINE] + "…"
            line = f"{sign} {printable(text)}".rstrip()
            if sign in _SIGN_COLOURS:
                line = self._paint(_SIGN_COLOURS[sign], line)
            written.append(f"  │{line}")
        if len(lines) > _MOST_CODE_LINES:
            written.append(f"  │… {len(lines) - _MOST_CODE_LINES} more lines")
        return written


def _state_of(entry: ReviewEntry) -> str:
    return "reworded" if entry.was else entry.state


def _what_to_do(entries: Sequence[ReviewEntry], root: str) -> str:
    states = Counter(map(_state_of, entries))
    counts = ", ".join(f"{states[state]} {state}" for state in _STATE_COLOURS if states[state])
    summary = f"{counted(len(entries), 'entry', 'entries')}: {counts}."
    if states["suspect"] > 1:
        summary += " The likeliest to be false come first."
    if entries[0].state == "confirmed":
        return summary
    example = printable(shown_place(root, entries[0].file, entries[0].line))
    advice = "Where an entry and its code disagree, correct one of them. Then vouch for each entry that you have read:"
    return f"{summary}\n{advice}\n  module-harness confirm {example}"


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(
        printable(" ".join(text.split())),
        _WIDTH,
        initial_indent="  ",
        subsequent_indent="  ",
        break_long_words=False,
        break_on_hyphens=False,
    )


def _names(evidence: Sequence[EvidencePlace], own_file: str, root: str, most: int = _MOST_NAMES) -> str:
    names = []
    for place in evidence[:most]:
        if place.name == WHOLE_FILE:
            names.append(shown_path(root, place.file))
        elif place.name == EXISTS:
            names.append(f"the existence of {shown_path(root, place.file)}")
        elif place.file == own_file:
            names.append(place.name)
        else:
            names.append(f"{shown_path(root, place.file)}::{place.name}")
    if len(evidence) > most:
        names.append(f"and {len(evidence) - most} more")
    return ", ".join(names)
