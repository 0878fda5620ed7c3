"""# Module: render.printable

## Spec
- `printable(text)` shows control characters and line breaks as escapes.

## Agentic Contracts
- After it, text from a file cannot move the cursor, turn the line round or start a line of its own.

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
