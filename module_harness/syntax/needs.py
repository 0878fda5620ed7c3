"""# Module: syntax.needs

Lets one pattern of a query depend on what another finds elsewhere in the file.

## Spec
- `with_needs_met(matches, source)` yields the matches, less those with a `@needs` that no `@provides` of the same kind
  and text meets.

## Agentic Contracts
- `with_needs_met` yields the matches that have a need last, so that they overrule the plain ones. It holds back no
  other.
- To `with_needs_met`, an extra match provides nothing.

## Evals
"""

from collections.abc import Iterable, Iterator

from module_harness.syntax.queries import EXTRA, LINKING_CAPTURES, Captures, text_of


def with_needs_met(matches: Iterable[Captures], source: bytes) -> Iterator[Captures]:
    provided = set()
    waiting = []
    for captures in matches:
        if LINKING_CAPTURES.isdisjoint(captures):
            yield captures
            continue
        if EXTRA not in captures:
            provided |= _links(captures, "provides", source)
        needs = _links(captures, "needs", source)
        if needs:
            waiting.append((needs, captures))
        else:
            yield captures
    for needs, captures in waiting:
        if needs <= provided:
            yield captures


def _links(captures: Captures, side: str, source: bytes) -> set[tuple[str, str]]:
    """The kind and the name of each thing that a match needs, or provides."""
    links = set()
    for capture, nodes in captures.items():
        if capture.startswith(side):
            links.add((capture.removeprefix(side), text_of(nodes[0], source)))
    return links
