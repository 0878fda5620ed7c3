"""# Module: markup.writer

Plans the lines that a block gains and loses.

## Spec
- `block_lines(update, layout)` are the lines of a new block, set out as `Layout` says.
- `plan_edits(block, update, layout)` are the changes that make a comment say what the update does. A key that the
  update leaves out changes nothing.
- `plan_removal(block)` drops the Module heading and the three sections.

## Agentic Contracts
- `plan_edits` keeps extra sections, fences between entries, the wrapping of unchanged or moved entries, and prose
  that the update does not replace. `plan_removal` keeps the prose.
- `plan_edits` puts a reworded entry where the old one stood. If only its code spans differ, and none is wrapped, it
  keeps its lines too.
- `plan_edits` adds a section that is absent only if it is given entries, or the comment had no block before.

## Evals
- parse_then_format_changes_nothing: odd wrapping, fences, extra sections → the same bytes
- moved_entry_keeps_its_wrapping: two entries swapped → their own lines
- reworded_entries_stay_in_their_places: all entries reworded, under two subheadings → each under its own
- missing_section_goes_in_its_place: contracts added → between Spec and Evals
"""

from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from module_harness.markup.edits import Edits
from module_harness.markup.entry_text import entry_lines, eval_text, with_other_spans
from module_harness.markup.evals import read_eval
from module_harness.markup.export import prose_rows, to_harness, to_harness_eval
from module_harness.markup.outline import BULLET
from module_harness.model.block import SECTION_TITLES, Block, Entry, Section, SectionKind
from module_harness.model.harness import HarnessEval, HarnessUpdate

_Wanted = Sequence[str | HarnessEval]


class Layout(NamedTuple):
    """How new entries are set out."""

    marker: str
    width: int
    is_flat: bool
    """A nested bullet's wrapped lines are indented no further than its parent's, as gofmt wants."""


def block_lines(update: HarnessUpdate, layout: Layout) -> list[str]:
    chunks = [_title_lines(update), (update.prose or "").splitlines()]
    for kind, wanted in _sections(update).items():
        if wanted is not None:
            chunks.append(_section_lines(kind, wanted, layout))
    lines: list[str] = []
    for chunk in chunks:
        if chunk and lines:
            lines.append("")
        lines += chunk
    return lines


def plan_edits(block: Block, update: HarnessUpdate, layout: Layout) -> Edits:
    edits = Edits()
    is_new = block.module_row is None and not any(section.kind in SECTION_TITLES for section in block.sections)
    _edit_intro(edits, block, update)
    previous = block.sections[0]
    missing: list[tuple[Section, list[str]]] = []
    for kind, wanted in _sections(update).items():
        sections = [section for section in block.sections if section.kind == kind]
        if sections:
            previous = sections[-1]
        if wanted is None:
            continue
        if sections:
            _edit_entries(edits, block, sections[-1], wanted, layout)
        elif wanted or is_new:
            missing.append((previous, _section_lines(kind, wanted, layout)))
    for after, lines in missing:
        _add_chunk(edits, block, _last_row(block, after), lines)
    return edits


def plan_removal(block: Block) -> Edits:
    edits = Edits()
    lines = block.comment.lines
    for section in block.sections:
        if section.kind in SECTION_TITLES:
            edits.drop(section.row, section.end_row)
    if block.module_row is not None:
        edits.drop(block.module_row, block.module_row + 1)
    kept = [row for row, line in enumerate(lines) if line.text and row not in edits.dropped]
    # A removed part takes the blank rows above it along, or those below if it came first.
    for above, below in pairwise([-1, *kept, len(lines)]):
        gap = range(above + 1, below)
        removed = [row for row in gap if lines[row].text]
        if not removed:
            continue
        edits.dropped.difference_update(gap)
        end = gap.stop if gap.start == 0 else removed[-1] + 1
        edits.drop(gap.start, end)
    if block.comment.style.close:
        edits.dropped -= {row for row in (0, len(lines) - 1) if not lines[row].text}
    elif kept and 0 in edits.dropped:
        # The first row has the opener, so the first text that stays moves up into it.
        edits.add(-1, [lines[kept[0]].text])
        edits.drop(kept[0], kept[0] + 1)
    return edits


def _sections(update: HarnessUpdate) -> dict[SectionKind, _Wanted | None]:
    return {"spec": update.spec, "contracts": update.contracts, "evals": update.evals}


def _title_lines(update: HarnessUpdate) -> list[str]:
    return [f"# Module: {update.module}"] if update.module else []


def _section_lines(kind: SectionKind, wanted: _Wanted, layout: Layout) -> list[str]:
    lines = [f"## {SECTION_TITLES[kind]}"]
    for entry in wanted:
        lines += _lines(entry, layout)
    return lines


def _lines(wanted: str | HarnessEval, layout: Layout) -> list[str]:
    text = wanted if isinstance(wanted, str) else eval_text(wanted)
    return entry_lines(text, layout.marker, layout.width, layout.is_flat)


def _last_row(block: Block, section: Section) -> int:
    """The section's last row with text; in an empty intro, the row that a first line would follow."""
    lines = block.comment.lines
    for row in reversed(range(section.row, section.end_row)):
        if lines[row].text:
            return row
    opener_stands_alone = block.comment.style.close and not lines[0].text and len(lines) > 1
    return 0 if opener_stands_alone else -1


def _add_chunk(edits: Edits, block: Block, row: int, chunk: list[str]) -> None:
    """Add lines after a row, with a blank line on each side that has text other than a doc tag."""
    added = edits.added.get(row)
    above = added[-1] if added else _kept_text(edits, block, row)
    below = _kept_text(edits, block, row + 1)
    is_tag = block.comment.style.tags and below.startswith("@")
    if above:
        edits.add(row, [""])
    edits.add(row, chunk)
    if below and not is_tag:
        edits.add(row, [""])


def _kept_text(edits: Edits, block: Block, row: int) -> str:
    if 0 <= row < len(block.comment.lines) and row not in edits.dropped:
        return block.comment.lines[row].text
    return ""


def _edit_intro(edits: Edits, block: Block, update: HarnessUpdate) -> None:
    new_title = None
    if update.module not in (None, block.module):
        new_title = _title_lines(update)
    if update.prose is not None and update.prose != to_harness(block).prose:
        _replace_intro(edits, block, update.prose, new_title)
    elif new_title is not None:
        _replace_title(edits, block, new_title)


def _replace_title(edits: Edits, block: Block, title: list[str]) -> None:
    if block.module_row is None:
        _add_chunk(edits, block, _last_row(block, block.sections[0]), title)
    else:
        edits.drop(block.module_row, block.module_row + 1)
        edits.add(block.module_row, title)


def _replace_intro(edits: Edits, block: Block, prose: str, new_title: list[str] | None) -> None:
    lines = block.comment.lines
    last = _last_row(block, block.sections[0])
    old_prose = [row for row in prose_rows(block) if lines[row].text]
    first = min(old_prose, default=last + 1)
    title = []
    if block.module_row is not None and block.module_row <= last:
        first = min(first, block.module_row)
        title = [lines[block.module_row].text]
    if new_title is not None:
        title = new_title
    edits.drop(first, last + 1)
    summary = ""
    rest = prose
    # A summary that stood above the heading stays there: doc tools show the first line.
    if first in old_prose:
        summary, rest = _summary_and_rest(prose)
    for chunk in (summary.splitlines(), title, rest.splitlines()):
        if chunk:
            _add_chunk(edits, block, last, chunk)


def _summary_and_rest(prose: str) -> tuple[str, str]:
    summary, _, rest = prose.partition("\n\n")
    # Several blank lines would read back as one if the heading stood among them.
    if rest.startswith("\n"):
        return prose, ""
    return summary, rest


def _edit_entries(edits: Edits, block: Block, section: Section, wanted: _Wanted, layout: Layout) -> None:
    lines = block.comment.lines
    old = []
    keys = []
    own_lines: dict[Hashable, list[str]] = {}
    for entry in block.entries(section.kind):
        key = _key(entry, section.kind)
        if key:
            old.append(entry)
            keys.append(key)
            own_lines[key] = [line.text for line in lines[entry.row : entry.end_row]]
    if not old:
        _add_first_entries(edits, block, section, _new_lines(wanted, own_lines, layout))
        return
    for replaced, given in _changes(keys, wanted):
        neighbour = old[replaced.start if replaced else max(replaced.start - 1, 0)]
        new = _new_lines(given, own_lines, layout._replace(marker=_marker(lines[neighbour.row].text)))
        if len(replaced) == len(given) == 1 and isinstance(given[0], str):
            new = with_other_spans(own_lines[keys[replaced.start]], neighbour.text, given[0]) or new
        _replace_entries(edits, block, old, replaced, new)


def _changes(keys: list[Hashable], wanted: _Wanted) -> Iterator[tuple[range, _Wanted]]:
    """Each run of old entries, with what takes its place."""
    for change, start, end, wanted_start, wanted_end in SequenceMatcher(None, keys, list(wanted)).get_opcodes():
        if change == "equal":
            continue
        # One takes the place of one, so that each stays under its own subheading and beside its own example.
        while end - start > 1 and wanted_end - wanted_start > 1:
            yield range(start, start + 1), wanted[wanted_start : wanted_start + 1]
            start += 1
            wanted_start += 1
        yield range(start, end), wanted[wanted_start:wanted_end]


def _new_lines(wanted: _Wanted, own_lines: dict[Hashable, list[str]], layout: Layout) -> list[str]:
    new = []
    for given in wanted:
        new += own_lines.get(given) or _lines(given, layout)
    return new


def _replace_entries(edits: Edits, block: Block, old: list[Entry], replaced: range, new: list[str]) -> None:
    for index in replaced:
        entry = old[index]
        edits.drop(entry.row, entry.end_row)
        # In a list with blank lines between entries, the one above goes with the entry, unless new lines need it.
        is_needed = index == 0 or (new and index == replaced.start)
        if not is_needed and not block.comment.lines[entry.row - 1].text:
            edits.drop(entry.row - 1, entry.row)
    if replaced or replaced.start == 0:
        edits.add(old[replaced.start].row - 1, new)
    else:
        edits.add(old[replaced.start - 1].end_row - 1, new)


def _add_first_entries(edits: Edits, block: Block, section: Section, new: list[str]) -> None:
    if not new:
        return
    row = _last_row(block, section)
    if row != section.row:
        edits.add(row, [""])
    edits.add(row, new)


def _key(entry: Entry, kind: SectionKind) -> Hashable:
    if kind != "evals":
        return entry.text
    read = read_eval(entry)[0]
    return to_harness_eval(read) if read else None


def _marker(line: str) -> str:
    """The line's indent and bullet, without a task box."""
    text = line.lstrip()
    indent = line.removesuffix(text)
    found = BULLET.match(text)
    bullet = found[0].partition("[")[0].rstrip() if found else "-"
    return f"{indent}{bullet} "
