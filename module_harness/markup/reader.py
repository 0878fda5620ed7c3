"""# Module: markup.reader

Reads the harness out of a comment.

## Spec
- `read_block(comment)` is the comment's block, or None when it has no harness heading.
- `divide(comment)` gives the sections of any comment, so that a block can be merged into it.

## Agentic Contracts
- It never fails: what cannot be read becomes a problem on the block.
- Documentation that only has an Evals heading is read, but is marked as ordinary and has no problems.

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
    read = [read_eval(entry) for section in sections if section.kind == "evals" for entry in section.entries]
    notes = list(_excuses(comment, parts))
    problems = [problem for _, problem in read if problem]
    problems += [note for note in notes if isinstance(note, Problem)]
    problems += _markup_problems(comment, parts, {section.kind for section in sections})
    return Block(
        comment,
        title.heading.name if title and title.heading else "",
        title.row if title else None,
        sections,
        tuple(each for each, _ in read if each),
        tuple(note for note in notes if isinstance(note, Excuse)),
        tuple(sorted(problems)),
    )


def _title(parts: list[Part]) -> Part | None:
    headings = [(part, part.heading) for part in parts if part.heading]
    certain = (part for part, heading in headings if heading.kind == "module" and not heading.tentative)
    opening = (part for part, heading in headings[:1] if heading.kind == "module")
    return next(certain, None) or next(opening, None)


def _sections(comment: Comment, parts: list[Part], title: Part | None) -> Iterator[Section]:
    kind: SectionKind = "intro"
    row = level = 0
    held: dict[str, list[Entry]] = {"entry": [], "paragraph": []}
    for part in parts:
        opened = _opened_by(part, kind, level, title)
        if opened:
            yield Section(kind, row, part.row, tuple(held["entry"]), tuple(held["paragraph"]))
            kind, row, level = opened, part.row, part.heading.level if part.heading else 0
            held = {"entry": [], "paragraph": []}
        elif part.kind in ("entry", "paragraph", "heading") and part.text:
            entry = Entry(part.text, comment.lines[part.row].number, part.row, part.end_row)
            held["entry" if part.kind == "entry" else "paragraph"].append(entry)
    yield Section(kind, row, len(comment.lines), tuple(held["entry"]), tuple(held["paragraph"]))


def _opened_by(part: Part, current: SectionKind, level: int, title: Part | None) -> SectionKind | None:
    if part.heading is None:
        return "other" if part.kind == "tag" else None
    if part.heading.kind not in ("module", "other"):
        return part.heading.kind
    if current == "intro":
        return None
    return "other" if part is title or current == "other" or part.heading.level <= level else None


def _excuses(comment: Comment, parts: list[Part]) -> Iterator[Excuse | Problem]:
    for part in parts:
        if part.kind == "html" and (note := re.match(r"<!--\s*harness:\s*(.*?)-->", part.text)):
            line = comment.lines[part.row].number
            if found := re.fullmatch(r"excuse\s+`?([^\s`]+?)`?:\s+(\S.*)", note[1].strip()):
                yield Excuse(found[1].replace("::", "."), found[2], line)
            else:
                yield Problem(line, note[1].strip(), "an excuse is written `<!-- harness: excuse NAME: reason -->`")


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
