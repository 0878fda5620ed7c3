"""# Module: syntax.macros

Shows the parser what a file's own macros stand for, where a language's data has a short form for it.

## Spec
- `with_macros_shown(source, rules)` puts a rule's text over each use of a macro whose value fits that rule.

## Agentic Contracts
- `with_macros_shown` reads only macros that the file itself defines. Of several values, the last that fits a rule
  counts.
- `with_macros_shown` leaves a macro whose name is too short to hold the text. It leaves all that stand for a brace,
  unless as many open one as close one.

## Evals
- macro_opens_a_namespace_or_a_section: `NS_BEGIN`, `IMPL_PRIVATE:` → what follows is as visible as the value says
- macros_that_do_not_pair_up_are_left: a closer whose opener is too short or is no namespace → no syntax error
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from module_harness.model.language import Repair

_DEFINE = re.compile(
    rb"^[ \t]*+#[ \t]*define[ \t]++(\w++)(\([^()]*+\))?((?:\\\r?\n|[^/\n]|/(?![/*]))*+)",
    re.MULTILINE,
)
_ARGUMENTS = rb"\s*+\((?:[^()]|\([^()]*+\))*+\)"
_LITERAL_STARTS = b"0123456789\"'(-"
_LONGEST_VALUE = 2000


class _ShortForm(NamedTuple):
    """What the parser is shown for a macro."""

    text: bytes
    takes_arguments: bool


def with_macros_shown(source: bytes, rules: Sequence[Repair]) -> bytes:
    short_forms = _short_forms(source, rules)
    if not short_forms:
        return source
    # The edit hook pays for each import, and few files get this far.
    from module_harness.syntax.preprocessor import overwrite, split_source

    uses = _uses(split_source(source).code, short_forms)
    balance = sum(put.count(b"{") - put.count(b"}") for _, _, put in uses)
    shown = bytearray(source)
    for start, end, put in uses:
        is_brace = b"{" in put or b"}" in put
        if balance == 0 or not is_brace:
            overwrite(shown, start, end, put)
    return bytes(shown)


def _uses(code: bytes, short_forms: dict[bytes, _ShortForm]) -> list[tuple[int, int, bytes]]:
    """The start and the end of each, and the text for it."""
    uses = []
    for word in re.finditer(rb"\w+", code):
        short_form = short_forms.get(word[0])
        if short_form is None:
            continue
        last = re.compile(_ARGUMENTS).match(code, word.end()) if short_form.takes_arguments else word
        if last is not None:
            uses.append((word.start(), last.end(), short_form.text))
    return uses


def _short_forms(source: bytes, rules: Sequence[Repair]) -> dict[bytes, _ShortForm]:
    short_forms = {}
    for name, parameters, written in _DEFINE.findall(source):
        value = b" ".join(written.replace(b"\\", b" ").split())
        # Most macros are numbers, strings or expressions, and a header may have thousands.
        if len(value) > _LONGEST_VALUE or (value and value[0] in _LITERAL_STARTS):
            continue
        text = _text_for(value, len(name), rules)
        # To hide a use with arguments would hide the code in them.
        if text or (text is not None and not parameters):
            short_forms[name] = _ShortForm(text, bool(parameters))
    return short_forms


def _text_for(value: bytes, room: int, rules: Sequence[Repair]) -> bytes | None:
    for rule in rules:
        # Nearly every header has an empty macro, its include guard, which is not worth compiling a pattern for.
        if rule.always and not value:
            continue
        found = re.fullmatch(rule.find.encode(), value)
        if found is None:
            continue
        put = found.expand(rule.put.encode())
        if len(put) <= room:
            return put
    return None
