"""# Module: servers.hover

Says what is claimed about the name under the cursor.

## Spec
- `hover_text(names, claims, cursor, file)` lists, for each definition whose name is there, the claims that rest on it,
  and then the other entries of its own file that mention it. It is empty if there are none.

## Agentic Contracts
- `hover_text` puts suspect claims first, and shows ten for a definition, with a count of the rest.
- `hover_text` knows a symbol wherever its own file names it, and any other definition only where it is defined.

## Evals
- hover_shows_the_claims_that_rest_on_a_definition: constant with no block → another file's entry and its state
- hover_keeps_claims_with_their_own_method: a claim on `A._open` → nothing on `B._open`
- hover_keeps_text_as_text: image, HTML and a control character in an entry → plain text
"""

from collections.abc import Sequence

from module_harness.analysis.drift import NameComparison
from module_harness.model.resting import RestingClaim, RestingPlace
from module_harness.render.printable import printable
from module_harness.servers.navigation import Cursor, is_on_name, symbols_at

_MOST_CLAIMS = 10


def hover_text(names: NameComparison, claims: Sequence[RestingClaim], cursor: Cursor, file: str) -> str:
    claims_by_name: dict[str, list[RestingClaim]] = {symbol.name: [] for symbol in symbols_at(names, cursor)}
    symbol_names = set(claims_by_name)
    for claim in sorted(claims, key=lambda claim: claim.state != "suspect"):
        for place in claim.definitions:
            if place.name in symbol_names or _is_defined_at(place, cursor):
                claims_by_name.setdefault(place.name, []).append(claim)
    paragraphs = []
    for name, resting in claims_by_name.items():
        if resting:
            paragraphs.append(_paragraph(f"Claims that rest on {name}:", _claim_lines(resting)))
        told = {claim.text for claim in resting[:_MOST_CLAIMS] if claim.file == file}
        mentions = [text for text in names.entries_about(name) if text not in told]
        if mentions and name in symbol_names:
            paragraphs.append(_paragraph(f"{name}, in the harness:", mentions))
    return "\n\n".join(paragraphs)


def _is_defined_at(place: RestingPlace, cursor: Cursor) -> bool:
    lines = {place.line, *(first_line for first_line, _ in place.spans)}
    return cursor.line in lines and is_on_name(place.name, cursor)


def _claim_lines(claims: list[RestingClaim]) -> list[str]:
    lines = [f"{claim.file}:{claim.line} ({claim.state}): {claim.text}" for claim in claims[:_MOST_CLAIMS]]
    if len(claims) > _MOST_CLAIMS:
        lines.append(f"and {len(claims) - _MOST_CLAIMS} more")
    return lines


def _paragraph(heading: str, items: list[str]) -> str:
    lines = [heading]
    for item in items:
        lines.append("- " + printable(" ".join(item.split())))
    return "\n".join(lines)
