"""# Module: markup.writer

Plans the lines that a block gains and loses.

## Spec
- `block_lines(update, layout)` are the lines of a new block, set out as `Layout` says.
- `plan_edits(block, update, layout)` are the fewest changes that make a comment say what the update does.
- `plan_removal(block)` drops the Module heading and the three sections.

## Agentic Contracts
- Prose, extra sections, fences and the wrapping of unchanged or moved entries survive. So does all prose
  when a block is removed.
- A section that is absent stays absent unless it is given entries, or the comment had no block before.

## Evals
- parse_then_format_changes_nothing: odd wrapping, fences, extra sections → the same bytes
- moved_entry_keeps_its_wrapping: two entries swapped → their own lines
- missing_section_goes_in_its_place: contracts added → between Spec and Evals
"""

from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from module_harness.markup.edits import Edits
from module_harness.markup.entry_text import entry_lines, eval_text
from module_harness.markup.evals import read_eval
from module_harness.markup.export import prose_rows, to_harness, to_harness_eval
from module_harness.markup.outline import BULLET
from module_harness.model.block import SECTION_TITLES, Block, Entry, Section, SectionKind
from module_harness.model.harness import HarnessEval
from module_harness.model.update import HarnessUpdate

_Wanted = Sequence[str | HarnessEval]


class Layout(NamedTuple):
    marker: str
    width: int
    is_flat: bool
    """A nested bullet's wrapped lines are indented no further than its parent's, as gofmt wants."""


def block_lines(update: HarnessUpdate, layout: Layout) -> list[str]:
    chunks = [[f"# Module: {update.module}"] if update.module else [], (update.prose or "").splitlines()]
    chunks += [_section_lines(kind, wanted, layout) for kind, wanted in _sections(update).items() if wanted is not None]
    return [line for chunk in chunks if chunk for line in ("", *chunk)][1:]


def plan_edits(block: Block, update: HarnessUpdate, layout: Layout) -> Edits:
    edits = Edits()
    is_new = block.module_row is None and not any(each.kind in SECTION_TITLES for each in block.sections)
    _edit_intro(edits, block, update)
    previous = block.sections[0]
    missing: list[tuple[Section, list[str]]] = []
    for kind, wanted in _sections(update).items():
        sections = [each for each in block.sections if each.kind == kind]
        if sections and wanted is not None:
            _edit_entries(edits, block, sections[-1], wanted, layout)
        elif not sections and (wanted or (is_new and wanted is not None)):
            missing.append((previous, _section_lines(kind, wanted, layout)))
        previous = sections[-1] if sections else previous
    for after, lines in missing:
        _add_chunk(edits, block, _last_row(block, after), lines)
    return edits


def plan_removal(block: Block) -> Edits:
    edits, lines = Edits(), block.comment.lines
    for section in block.sections:
        if section.kind in SECTION_TITLES:
            edits.drop(section.row, section.end_row)
    if block.module_row is not None:
        edits.drop(block.module_row, block.module_row + 1)
    kept = [row for row, line in enumerate(lines) if line.text and row not in edits.dropped]
    # A removed part takes the blank rows above it along, or those below if it came first.
    for start, end in zip([-1, *kept], [*kept, len(lines)], strict=True):
        if removed := [row for row in range(start + 1, end) if lines[row].text]:
            edits.dropped.difference_update(range(start + 1, end))
            edits.drop(start + 1, removed[-1] + 1 if start >= 0 else end)
    if block.comment.style.close:
        edits.dropped -= {row for row in (0, len(lines) - 1) if not lines[row].text}
    elif kept and 0 in edits.dropped:
        edits.add(-1, [lines[kept[0]].text])
        edits.drop(kept[0], kept[0] + 1)
    return edits


def _sections(update: HarnessUpdate) -> dict[SectionKind, _Wanted | None]:
    return {"spec": update.spec, "contracts": update.contracts, "evals": update.evals}


def _section_lines(kind: SectionKind, wanted: _Wanted, layout: Layout) -> list[str]:
    return [f"## {SECTION_TITLES[kind]}", *(line for each in wanted for line in _lines(each, layout))]


def _lines(wanted: str | HarnessEval, layout: Layout) -> list[str]:
    return entry_lines(wanted if isinstance(wanted, str) else eval_text(wanted), *layout)


def _last_row(block: Block, section: Section) -> int:
    """The section's last row with text; in an empty intro, the row that a first line would follow."""
    lines = block.comment.lines
    before_all = 0 if block.comment.style.close and not lines[0].text and len(lines) > 1 else -1
    return next((row for row in reversed(range(section.row, section.end_row)) if lines[row].text), before_all)


def _add_chunk(edits: Edits, block: Block, row: int, chunk: list[str]) -> None:
    """Add lines after a row, with a blank line on each side that has text other than a doc tag."""
    lines, added = block.comment.lines, edits.added.get(row)
    above = added[-1] if added else lines[row].text if row >= 0 and row not in edits.dropped else ""
    below = lines[row + 1].text if row + 1 < len(lines) and row + 1 not in edits.dropped else ""
    is_tag = block.comment.style.tags and below.startswith("@")
    edits.add(row, [*([""] if above else []), *chunk, *([""] if below and not is_tag else [])])


def _edit_intro(edits: Edits, block: Block, update: HarnessUpdate) -> None:
    lines, heading, end = block.comment.lines, block.module_row, _last_row(block, block.sections[0])
    title = [f"# Module: {update.module}"] if update.module else []
    retitle = update.module not in (None, block.module)
    if update.prose is not None and update.prose != to_harness(block).prose:
        rows = [row for row in prose_rows(block) if lines[row].text]
        start = min([*rows, *([] if heading is None else [heading]), end + 1])
        edits.drop(start, end + 1)
        if heading is not None and heading <= end and not retitle:
            title = [lines[heading].text]
        title = title if retitle or (heading is not None and heading <= end) else []
        # A summary that stood above the heading stays there: doc tools show the first line.
        summary, _, rest = update.prose.partition("\n\n") if rows and start == rows[0] else ("", "", update.prose)
        summary, rest = (update.prose, "") if rest.startswith("\n") else (summary, rest)
        for chunk in filter(None, (summary.splitlines(), title, rest.splitlines())):
            _add_chunk(edits, block, end, chunk)
    elif retitle and heading is not None:
        edits.drop(heading, heading + 1)
        edits.add(heading, title)
    elif retitle:
        _add_chunk(edits, block, end, title)


def _edit_entries(edits: Edits, block: Block, section: Section, wanted: _Wanted, layout: Layout) -> None:
    lines = block.comment.lines
    held = [(key, each) for each in block.entries(section.kind) if (key := _key(each, section.kind))]
    keys, old = [key for key, _ in held], [each for _, each in held]
    if old:
        layout = layout._replace(marker=_marker(lines[old[0].row].text))
    own_lines = {key: [line.text for line in lines[each.row : each.end_row]] for key, each in held}
    for change, start, end, first, last in SequenceMatcher(None, keys, list(wanted)).get_opcodes():
        if change == "equal":
            continue
        new = [line for each in wanted[first:last] for line in own_lines.get(each) or _lines(each, layout)]
        for entry in old[start:end]:
            # In a list with blank lines between entries, the one above goes with the entry.
            is_loose = not lines[entry.row - 1].text and entry is not old[0] and not (new and entry is old[start])
            edits.drop(entry.row - is_loose, entry.end_row)
        if old:
            edits.add(old[start].row - 1 if start < end or not start else old[start - 1].end_row - 1, new)
        else:
            row = _last_row(block, section)
            edits.add(row, new if row == section.row else ["", *new])


def _key(entry: Entry, kind: SectionKind) -> Hashable:
    if kind != "evals":
        return entry.text
    read = read_eval(entry)[0]
    return to_harness_eval(read) if read else None


def _marker(line: str) -> str:
    text = line.lstrip()
    found = BULLET.match(text)
    return line[: len(line) - len(text)] + (found[0].partition("[")[0].rstrip() if found else "-") + " "
