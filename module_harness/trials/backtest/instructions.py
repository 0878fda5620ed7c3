"""# Module: trials.backtest.instructions

Cuts what speaks of module-harness out of the Markdown that instructs an agent.

## Spec
- `clean_instructions(text)` drops the sentences, rows and lines of code that name the tool, module harnesses or Agentic
  Contracts, and each section whose heading does.
- `OUR_NAME` finds the tool's name, with a hyphen or an underscore, but not at the start of `module-harness-notes`.

## Agentic Contracts
- `clean_instructions` returns a text that does not speak of us unchanged. With a fence that goes whole, it drops a
  sentence that led into it by a colon.

## Evals
- instructions_lose_only_our_sentences: a line, a bullet, a fence and a section → gone, and the rest is as it was
"""

import re

OUR_NAME = re.compile(r"module[-_]harness(?![a-z0-9-])", re.IGNORECASE)

_TOPIC = re.compile(rf"{OUR_NAME.pattern}|module\s+harness|Agentic\s+Contracts", re.IGNORECASE)
_HEADING = re.compile(r"(#{1,6})\s")
_FENCE = re.compile(r"\s*(```|~~~)")
_MARKER = re.compile(r"\s*(?:>\s*)*(?:(?:[-*+]|\d+[.)])\s+)?")
_STARTS_A_PASSAGE = re.compile(r"\s*(?:$|[-*+]\s|\d+[.)]\s|[#|@A-Z]|```|~~~|---)")
_SENTENCE = re.compile(r".+?(?:[.!?]\s+(?=[^a-z])|\Z)", re.DOTALL)


def clean_instructions(text: str) -> str:
    if not _TOPIC.search(text):
        return text
    kept: list[str] = []
    dropped_level = 0
    for passage in _passages(text):
        heading = _HEADING.match(passage)
        if heading and len(heading[1]) <= dropped_level:
            dropped_level = 0
        if dropped_level:
            continue
        if not _TOPIC.search(passage):
            kept.append(passage)
        elif heading:
            dropped_level = len(heading[1])
        elif _FENCE.match(passage):
            _add_fence(passage, kept)
        else:
            kept.append(_own_sentences(passage))
    return "".join(kept)


def _passages(text: str) -> list[str]:
    """Markdown in pieces: a heading, a whole fence, a row, or a line with those that it wraps onto."""
    passages: list[str] = []
    open_fence = ""
    can_wrap = False
    for line in text.splitlines(keepends=True):
        fence = _FENCE.match(line)
        if open_fence or (can_wrap and not _STARTS_A_PASSAGE.match(line)):
            passages[-1] += line
        else:
            passages.append(line)
        if fence and not open_fence:
            open_fence = fence[1]
        elif fence and fence[1] == open_fence:
            open_fence = ""
        can_wrap = bool(line.strip()) and not fence and not _HEADING.match(line)
    return passages


def _add_fence(fence: str, kept: list[str]) -> None:
    lines = [line for line in fence.splitlines(keepends=True) if not _TOPIC.search(line)]
    is_example_block = "Agentic Contracts" in fence
    if not is_example_block and any(line.strip() and not _FENCE.match(line) for line in lines):
        kept.append("".join(lines))
        return
    # A sentence that led into it goes too.
    while kept and not kept[-1].strip():
        kept.pop()
    if kept and kept[-1].rstrip().endswith(":"):
        kept[-1] = _own_sentences(kept[-1], drop_last=True)


def _own_sentences(passage: str, drop_last: bool = False) -> str:
    words = _MARKER.sub("", passage, count=1)
    marker = passage.removesuffix(words)
    sentences = _SENTENCE.findall(words)
    if drop_last:
        sentences.pop()
    own = "".join(sentence for sentence in sentences if not _TOPIC.search(sentence))
    if not own.strip() or passage.lstrip().startswith("|"):
        return ""
    line_end = passage[len(passage.rstrip()) :]
    return marker + own.rstrip() + line_end
