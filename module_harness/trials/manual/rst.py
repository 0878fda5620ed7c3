"""# Module: trials.manual.rst

## Spec
- `rst_blocks(lines, path)` yields the literal blocks and code directives of a reStructuredText document. Its directives
  are comments too: `.. harness: skip`.

## Agentic Contracts
- The bodies of other directives are searched, whatever their name. Docutils is not used because it drops the body of
  each Sphinx directive that it does not know, and turns tabs in a fixture into spaces.

## Evals
- rst_directive_bodies_are_searched: blocks in an unknown directive and in a comment → only the first is run
"""

import re
from collections.abc import Iterator, Sequence

from module_harness.trials.manual.blocks import CodeBlock, Directives, dedented, make_block, read_directives

_DIRECTIVE = re.compile(r"\.\. +([\w:+.-]+?) ?::(?: +(.*))?$")
_COMMENT = re.compile(r"\.\.(?: +(?![_\[|])(.*))?$")
_OPTION = re.compile(r"\s+:([\w-]+):\s*(.*)")
_BULLET = re.compile(r"\s*(?:(?:[-*+]|#\.|\d+[.)]) +)*")
_CODE = ("code", "code-block", "sourcecode")


def rst_blocks(lines: Sequence[str], path: str) -> Iterator[CodeBlock]:
    index, lead, directives = 0, "", Directives()
    while index < len(lines):
        bullet = _BULLET.match(lines[index])
        margin = bullet[0] if bullet else ""
        text, indent = lines[index][len(margin) :].rstrip(), len(margin.expandtabs())
        follows_text = index > 0 and bool(lines[index - 1].strip())
        index += 1
        directive = _DIRECTIVE.match(text)
        if directive and directive[1] in _CODE:
            language = directive[2] or ""
        elif not directive and (comment := _COMMENT.match(text)):
            if (comment[1] or "").startswith("harness:"):
                directives = read_directives(comment[1].removeprefix("harness:"), f"{path}:{index}", directives)
            elif comment[1] or (index < len(lines) and lines[index].strip()):
                index = _end_of_body(lines, index, indent)
            continue
        else:
            if text.strip(":=-~^"):
                lead = f"{lead}\n{text}" if follows_text else text
            if directive or not text.endswith("::"):
                continue
            language = ""
        options, end = {}, _end_of_body(lines, index, indent)
        while directive and index < end and (option := _OPTION.match(lines[index])):
            options[option[1]] = option[2].strip(" `")
            index += 1
        if index < end:
            body = "\n".join(lines[index:end])
            yield dedented(make_block(lines, index, body, language, options.get("caption", ""), lead, directives))
            lead, directives = "", Directives()
        index = end


def _end_of_body(lines: Sequence[str], start: int, indent: int) -> int:
    end = start
    for index in range(start, len(lines)):
        line = lines[index].expandtabs()
        if line.strip():
            if len(line) - len(line.lstrip()) <= indent:
                break
            end = index + 1
    return end
