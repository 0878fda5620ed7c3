"""# Module: markup.headings

Recognises the headings of a harness.

## Spec
- `may_hold_block(source)` is a byte test for a harness heading.
- `read_heading(text)` gives a `Heading` with the section that a line opens, whatever its level, case or note, or None
  if it is no heading.
- `near_miss(title)` is the section that an unknown title was probably meant to be.

## Agentic Contracts
- `may_hold_block` is false for a source whose only headings are tentative ones, as `Tests` and `Module x` are.

## Evals
- heading_forms_are_accepted: any level, case, colon, note or other name → the section
- byte_test_passes_every_sure_heading: random lines that are read as a harness's heading → all pass
- plain_comments_fail_the_byte_test: `# module-level`, `# spec_file`, `# Module setup` → false
- misspelt_heading_is_a_problem: `## Evlas` → a warning, and no evals
"""

import re
from typing import Literal, NamedTuple

from module_harness.model.block import SectionKind

_KINDS: dict[str, SectionKind] = {
    "spec": "spec",
    "specification": "spec",
    "agentic contracts": "contracts",
    "contracts": "contracts",
    "evals": "evals",
    "tests": "evals",
}
# A comment such as `# module-level` or `# spec_file` must not pass, since each file that does is parsed.
_HINT = re.compile(
    rb"#[ \t*_\xc2\xa0]*+(?i:module[ \t*_\xc2\xa0]*+(?:[:`\r\n\xe2]|-\W)"
    rb"|(?:spec|specification|agentic[ \t\xc2\xa0]+contracts|contracts|evals)[ \t*_\xc2\xa0]*+(?![a-z0-9.,]))"
)
_HEADING = re.compile(r"(#{1,6})(?!#)(\s*)(.*)")
_MODULE = re.compile(r"module(?:[\s*]*(?::|\s[-–—]\s|(?=`)|$)|\s+(?=(\S+)$))(.*)", re.IGNORECASE)


class Heading(NamedTuple):
    """A Markdown heading, and what it means in a harness."""

    level: int
    title: str
    kind: SectionKind | Literal["module"]
    name: str = ""
    tentative: bool = False
    """`Tests` and `Module x` are common in other docs, and count only beside another harness heading."""


def may_hold_block(source: bytes) -> bool:
    return _HINT.search(source) is not None


def read_heading(text: str) -> Heading | None:
    found = _HEADING.match(text)
    if not found:
        return None
    hashes, space, written = found.groups()
    level = len(hashes)
    title = " ".join(written.split())
    if title.rstrip("#").endswith(" "):
        title = title.rstrip("#").rstrip()
    without_bold = title.strip("*") if title.startswith("*") else title
    module = _MODULE.match(without_bold)
    if module:
        name = module[2].strip().removeprefix("** ").strip("` ")
        return Heading(level, title, "module", name, tentative=module[1] is not None)
    key = _bare(title)
    if key in _KINDS:
        return Heading(level, title, _KINDS[key], tentative=key == "tests")
    if space and title:
        return Heading(level, title, "other")
    return None


def near_miss(title: str) -> SectionKind | None:
    from difflib import get_close_matches

    key = _bare(title)
    swapped = [name for name in _KINDS if name[:1] == key[:1] and sorted(name) == sorted(key)]
    close = swapped or get_close_matches(key, _KINDS.keys() - {"tests"}, n=1, cutoff=0.8)
    return _KINDS[close[0]] if close else None


def _bare(title: str) -> str:
    for note in (":", "(", "[", " - ", "—", "–"):
        title = title.partition(note)[0]
    return title.strip("*_ ").lower()
