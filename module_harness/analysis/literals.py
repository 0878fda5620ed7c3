"""# Module: analysis.literals

Compares two values as they are written.

## Spec
- `literals_differ(quoted, real)` is true only if both are literals, and no reading makes them the same.

## Agentic Contracts
- To `literals_differ`, digit separators, bases, type suffixes and the style of quotes make no difference, nor does
  rounding in the quote to two decimals or more.
- `literals_differ` is false for a real `null`, since that often stands for a default that the body supplies.

## Evals
- only_plain_literals_can_differ: pairs of values → differ only where both are literals with other values
"""

import re

_NULLS = ("none", "null", "nil", "nullptr", "undefined")
_TRUTHS = {"true": 1.0, "false": 0.0}
_ESCAPES = {"n": "\n", "r": "\r", "s": " ", "t": "\t"}
# It has no escape that could be spelt in another way, as `\x0a` or `\e` could.
_STRING = r"""[bru]?(["'`])((?:(?!\1)[^\\\n]|\\[nrtdswDSW\\."'])*)\1|:(\w+)"""
_NUMBER = (
    r"([-+]?)(0x[\da-f]+|0b[01]+|0o[0-7]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(?:[iuf](?:\d+|size)|[ul]{1,3}|[fdnm])?"
)


def literals_differ(quoted: str, real: str) -> bool:
    quoted_readings = _readings(quoted)
    real_readings = _readings(real)
    if not quoted_readings or not real_readings or None in real_readings:
        return False
    # `30d` and `5m` may be days and minutes, and not a double and a decimal.
    if re.fullmatch(r"[\d.]+[dm]", quoted) and not real.endswith(quoted[-1]):
        return False
    decimals = re.fullmatch(r"-?\d+\.(\d{2,})", quoted)
    if decimals and any(_is_rounded(float(quoted), len(decimals[1]), reading) for reading in real_readings):
        return False
    return quoted_readings.isdisjoint(real_readings)


def _is_rounded(quoted: float, decimals: int, real: object) -> bool:
    return isinstance(real, float) and round(real, decimals) != real and abs(real - quoted) < 10**-decimals


def _readings(text: str) -> set[object]:
    """Every value that a text could stand for. There are none unless it is a plain literal."""
    text = text.removesuffix(" as const")
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1]
    lowered = text.lower()
    if lowered in _NULLS:
        return {None}
    if lowered in _TRUTHS:
        return {_TRUTHS[lowered]}
    string = re.fullmatch(_STRING, text)
    if string is None:
        return _numbers(lowered)
    content = string[3] or string[2]
    if re.search(r"…|\.\.\.|[$#]\{|\$\w", content):
        return set()
    # Whether a backslash escapes depends on the language and on the style of the quotes.
    unescaped = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), content)
    readings = {content, unescaped, *_numbers(content)}
    if len(unescaped) == 1:
        readings.add(ord(unescaped))
    return readings


def _numbers(text: str) -> set[object]:
    number = re.fullmatch(_NUMBER, re.sub(r"(?<=\w)[_'](?=\w)", "", text))
    if number is None or len(text) > 100:
        return set()
    sign, digits = number.groups()
    if digits.startswith("0o"):
        # A file's mode is often written without the prefix.
        return {int(sign + digits, 0), int(sign + digits[2:])}
    if digits.startswith(("0x", "0b")):
        return {int(sign + digits, 0)}
    if not digits.isdigit():
        return {float(sign + digits)}
    if re.fullmatch(r"0[0-7]+", digits):
        return {int(sign + digits), int(sign + digits, 8)}
    return {int(sign + digits)}
