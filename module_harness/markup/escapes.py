r"""# Module: markup.escapes

Keeps text from ending or damaging the comment that holds it.

## Spec
- `escape(text, style)` makes a line safe inside a comment or docstring, and `unescape(text, style)` reads it back.

## Agentic Contracts
- `unescape` undoes `escape`, even for text that already has backslashes. Only gofmt's own `·` before a bullet reads
  back as an indent.
- `escape` puts a backslash inside a dangerous mark in a comment (`*\/`), and before it in a string.
- For gofmt, `escape` writes each level of a nested bullet as `·`.

## Evals
- escaped_text_reads_back_equal: random marks and backslashes, in every style → the same line
- docstring_escapes_are_read: `\u00e9` in a docstring → `é`, but not in a raw one
"""

import re

from module_harness.model.language import CommentStyle

_STRING_ESCAPE = r"""\\(?:[\\'"abfrtv]|[0-7]{1,3}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|N\{[\w -]+\})"""
_NESTED = r"(?:[-*+•]|\d+[.)]) "


def escape(text: str, style: CommentStyle) -> str:
    if style.escapes == "string":
        text = text.replace("\\", "\\\\")
        for mark in style.breaks:
            escaped = f"\\{mark}"
            if mark == style.close:
                escaped = "".join(f"\\{sign}" for sign in mark)
            text = text.replace(mark, escaped)
        return text
    for mark in style.breaks:
        text = re.sub(rf"(?<={re.escape(mark[:-1])})(?=\\*{re.escape(mark[-1])})", r"\\", text)
    if style.escapes == "unicode":
        # Java reads `\u` even in a comment, unless the backslashes before it are even in number.
        text = re.sub(r"(?<!\\)(\\+)(?=u)", r"\1\1", text)
    if style.escapes == "gofmt":
        # It flattens nested lists, and turns a pair of backticks into a curly quote.
        text = re.sub(rf"^    ((?:  )*)(?={_NESTED})", lambda found: "    · " + "· " * (len(found[1]) // 2), text)
        text = re.sub(r"(?<=`)(?<!``)(?=\\*`(?!`))", r"\\", text)
    return text


def unescape(text: str, style: CommentStyle) -> str:
    if style.escapes == "gofmt" and ("·" in text or "`\\" in text):
        text = re.sub(rf"^    · ((?:· )*)(?={_NESTED})", lambda found: "    " + " " * len(found[1]), text)
        text = re.sub(r"(?<=`)(?<!``)\\(?=\\*`(?!`))", "", text)
    if "\\" not in text:
        return text
    if style.escapes == "string":
        marks = "".join(rf"|\\(?={re.escape(mark)})" for mark in style.breaks)
        return re.sub(_STRING_ESCAPE + marks, _character, text)
    if style.escapes == "unicode":
        text = re.sub(r"(?<!\\)(\\+)\1(?=u)", r"\1", text)
    for mark in style.breaks:
        text = re.sub(rf"(?<={re.escape(mark[:-1])})\\(?=\\*{re.escape(mark[-1])})", "", text)
    return text


def _character(found: re.Match[str]) -> str:
    if found[0] == "\\":
        return ""
    try:
        # The round trip through UTF-8 turns a lone surrogate into an error, so that it stays as written.
        return found[0].encode().decode("unicode_escape").encode().decode()
    except UnicodeError:
        return found[0]
