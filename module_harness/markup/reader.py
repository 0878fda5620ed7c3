"""# Module: markup.reader

Reads the harness out of a comment.

## Spec
- `read_block(comment)` is the comment's block, or None when it has no heading that is surely a harness's.
- `divide(comment)` gives the sections of any comment, so that a block can be merged into it.

## Agentic Contracts
- `read_block` raises nothing for bad markup: an unreadable eval or excuse, a misspelt heading or an open fence
  becomes a problem on the block.
- `read_block` marks documentation that only has an Evals heading as ordinary, and gives it no problems.

## Evals
- other_heading_ends_or_stays_by_level: deeper → inside the section; level or higher → ends it
- tests_heading_needs_company: `## Tests` alone → no block
- lone_evals_heading_in_documentation_is_ordinary: prose and `## Evals` → ordinary, unless it has our notation
- doc_tag_ends_a_section: `@remarks` and a bullet → not an entry
- reader_accepts_any_text: random markup → a block or None, and never an exception
"""

import re
from collections.abc import Iterator

from module_harness.markup.evals import read_eval
from module_harness.markup.headings import near_miss
from module_harness.markup.outline import Part, outline
from module_harness.model.block import (
    SECTION_TITLES,
    Block,
    Comment,
    Entry,
    Eval,
    Excuse,
    Problem,
    Section,
    SectionKind,
)


def read_block(comment: Comment) -> Block | None:
    parts = outline(comment)
    headings = [part.heading for part in parts if part.heading and part.heading.kind != "other"]
    if all(heading.tentative for heading in headings):
        return None
    block = _block(comment, parts)
    if _is_ordinary(block, parts):
        return block._replace(problems=(), is_ordinary=True)
    return block


def divide(comment: Comment) -> Block:
    return _block(comment, outline(comment))


def _is_ordinary(block: Block, parts: list[Part]) -> bool:
    """Evals is its only harness heading, it has text of its own, and nothing in it has a harness's notation."""
    if block.is_harness or block.excuses or not any(section.kind == "evals" for section in block.sections):
        return False
    for written in block.evals:
        if written.link or written.aspirational or written.annotation or "→" in written.description:
            return False
    titles = [part.text for part in parts if part.heading and part.heading.kind == "other"]
    if any(near_miss(title) in ("spec", "contracts") for title in titles):
        return False
    return bool(titles) or any(section.paragraphs for section in block.sections)


def _block(comment: Comment, parts: list[Part]) -> Block:
    title = _title(parts)
    sections = tuple(_sections(comment, parts, title))
    evals, eval_problems = _evals(sections)
    excuses, excuse_problems = _excuses(comment, parts)
    present = {section.kind for section in sections}
    problems = sorted([*eval_problems, *excuse_problems, *_markup_problems(comment, parts, present)])
    module = ""
    module_row = None
    if title and title.heading:
        module = title.heading.name
        module_row = title.row
    return Block(comment, module, module_row, sections, tuple(evals), tuple(excuses), tuple(problems))


def _title(parts: list[Part]) -> Part | None:
    """The first heading that is surely a Module heading. Failing that, the very first if it may be one."""
    headings = [(part, part.heading) for part in parts if part.heading]
    if not headings:
        return None
    for part, heading in headings:
        if heading.kind == "module" and not heading.tentative:
            return part
    part, heading = headings[0]
    return part if heading.kind == "module" else None


def _sections(comment: Comment, parts: list[Part], title: Part | None) -> Iterator[Section]:
    kind: SectionKind = "intro"
    row = 0
    level = 0
    entries: list[Entry] = []
    paragraphs: list[Entry] = []
    for part in parts:
        opened = _opened_by(part, kind, level, title)
        if opened:
            yield Section(kind, row, part.row, tuple(entries), tuple(paragraphs))
            kind = opened
            row = part.row
            level = part.heading.level if part.heading else 0
            entries = []
            paragraphs = []
        elif part.kind in ("entry", "paragraph", "heading") and part.text:
            entry = Entry(part.text, comment.lines[part.row].number, part.row, part.end_row)
            if part.kind == "entry":
                entries.append(entry)
            else:
                paragraphs.append(entry)
    yield Section(kind, row, len(comment.lines), tuple(entries), tuple(paragraphs))


def _opened_by(part: Part, current: SectionKind, level: int, title: Part | None) -> SectionKind | None:
    if part.heading is None:
        return "other" if part.kind == "tag" else None
    if part.heading.kind not in ("module", "other"):
        return part.heading.kind
    if current == "intro":
        return None
    if part is title or current == "other" or part.heading.level <= level:
        return "other"
    return None


def _evals(sections: tuple[Section, ...]) -> tuple[list[Eval], list[Problem]]:
    evals = []
    problems = []
    for section in sections:
        if section.kind != "evals":
            continue
        for entry in section.entries:
            read, problem = read_eval(entry)
            if read:
                evals.append(read)
            if problem:
                problems.append(problem)
    return evals, problems


def _excuses(comment: Comment, parts: list[Part]) -> tuple[list[Excuse], list[Problem]]:
    excuses = []
    problems = []
    for part in parts:
        if part.kind != "html":
            continue
        note = re.match(r"<!--\s*harness:\s*(.*?)-->", part.text)
        if note is None:
            continue
        line = comment.lines[part.row].number
        text = note[1].strip()
        found = re.fullmatch(r"excuse\s+`?([^\s`]+?)`?:\s+(\S.*)", text)
        if found:
            name, reason = found.groups()
            excuses.append(Excuse(name.replace("::", "."), reason, line))
        else:
            problems.append(Problem(line, text, "an excuse is written `<!-- harness: excuse NAME: reason -->`"))
    return excuses, problems


def _markup_problems(comment: Comment, parts: list[Part], present: set[SectionKind]) -> Iterator[Problem]:
    for part in parts:
        line = comment.lines[part.row].number
        if part.kind == "unclosed":
            yield Problem(
                line, part.text, "this fence or HTML comment is never closed, and hides the rest of the block"
            )
        elif part.heading and part.heading.kind == "other" and not present >= SECTION_TITLES.keys():
            meant = near_miss(part.text)
            if meant and meant not in present:
                message = f"`{part.text}` is not a section; did you mean `{SECTION_TITLES[meant]}`?"
                yield Problem(line, part.text, message)
