"""# Module: render.printable

Keeps text from a file from acting on the terminal or the log that shows it.

## Spec
- `printable(text)` shows line breaks and control characters, apart from the tab, as escapes.

## Agentic Contracts
- After `printable`, text cannot send an escape sequence, override the line's direction or start a line of its own.

## Evals
- control_characters_stay_text: escape codes in a block → shown, not sent
"""

import re

_CONTROL = r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]"


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return re.sub(_CONTROL, _escape, text)


def _escape(found: re.Match[str]) -> str:
    return ascii(found[0]).strip("'")
