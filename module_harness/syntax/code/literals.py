"""# Module: syntax.code.literals

Gives each number and string one spelling, whichever way it was written.

## Spec
- `plain_number(text, is_float)` is a number without its case, separators and needless zeros.
- `delimiters(text, styles)` gives a string's `Delimiters`: their lengths, and the part of its prefix that counts.
- `plain_content(text, styles)` is a run of a string's content with its escapes read.
- `plain_markup(text)` is the text between JSX tags, with its white space as it is shown.

## Agentic Contracts
- `plain_content` keeps an escape that it does not know apart from every plain text, so a doubt is a change.

## Evals
- edits_are_judged_as_each_sample_says: each language's samples → `change` or `same`, as marked
  (test: test_edits_are_judged_as_each_sample_says)
"""

import re
from collections.abc import Collection
from typing import NamedTuple

_DECIMAL = re.compile(rb"(\d*)(?:(\.)(\d*?)0*)?(?:e\+?(-?)0*(\d+))?([a-z]\w*)?")
_OPENING = re.compile(rb"""([A-Za-z@$]*)(#*)(\"\"\"|'''|["'`])""")
_ESCAPE = rb"(?s)\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|u\{\w+\}|N\{[^}]*\}|.)"
_TRIMMED = rb"(\\\\)|\\\n\s*"
_KNOWN = {b"n": b"\n", b"t": b"\t", b"r": b"\r", b"\\": b"\\", b"'": b"'", b'"': b'"', b"`": b"`", b"\n": b""}
_UNKNOWN = b"\0\\"


class Delimiters(NamedTuple):
    """How a string starts and ends."""

    prefix: bytes
    opening: int
    closing: int


def plain_number(text: bytes, is_float: bool) -> bytes:
    text = text.lower().replace(b"_", b"")
    found = _DECIMAL.fullmatch(text)
    if not found or text.startswith((b"0x", b"0b", b"0o")):
        return text
    whole, point, fraction, sign, exponent, suffix = found.groups(b"")
    # `1.0` is not `1` unless all numbers are floats, but an exponent makes a float by itself.
    if not fraction and (is_float or exponent):
        point = b""
    if is_float and exponent == b"0":
        exponent = b""
    if exponent:
        exponent = b"e" + sign + exponent
    return (whole or b"0") + point + fraction + exponent + suffix


def delimiters(text: bytes, styles: Collection[str]) -> Delimiters | None:
    """None for a string of a form that is not known, which then counts as it is written."""
    found = _OPENING.match(text)
    if not found:
        return None
    prefix, hashes, quote = found.groups()
    closing = quote + hashes
    if len(text) < found.end() + len(closing) or not text.endswith(closing):
        return None
    if "string.text" in styles:
        prefix = b""
    prefix = prefix.lower()
    if "string.raw" in styles:
        prefix = prefix.replace(b"r", b"")
    if "string.indented" in styles and len(quote) > 1:
        prefix += quote[1:]  # Its first line break is not content.
    return Delimiters(prefix, found.end(), len(closing))


def plain_content(text: bytes, styles: Collection[str]) -> bytes:
    if "string.format" in styles:
        text = text.replace(b"{{", b"{").replace(b"}}", b"}")
    if "string.markup" in styles:
        return text.replace(b"&quot;", b'"').replace(b"&apos;", b"'")
    if "string.raw" in styles or b"\\" not in text:
        return text
    if "string.plain" in styles:
        return re.sub(rb"\\([\\'])", rb"\1", text)
    if "string.trims" in styles:
        text = re.sub(_TRIMMED, rb"\1", text)
    return re.sub(_ESCAPE, _unescaped, text)


def plain_markup(text: bytes) -> bytes:
    text = re.sub(rb"[ \t\n]+", _one_space, text)
    return text.strip(b"\n").replace(b"\n", b" ")


def _one_space(found: re.Match[bytes]) -> bytes:
    return b"\n" if b"\n" in found[0] else b" "


def _unescaped(found: re.Match[bytes]) -> bytes:
    escape = found[1]
    if escape in _KNOWN:
        return _KNOWN[escape]
    return _UNKNOWN + escape[:1] + escape[1:].lower()
