"""# Module: trials.manual.markdown

## Spec
- `markdown_blocks(lines, path)` yields the fenced and indented blocks of a Markdown document, at any depth.

## Agentic Contracts
- A directive shown inside a fence, or a fence inside a comment, is only text.
- Fences inside a MkDocs admonition or tab count, though CommonMark reads them as one indented block.

## Evals
- nested_fences_keep_their_lines: fences in a list, a quote and an admonition → each step at its own line
"""

import re
from collections.abc import Iterator, Sequence

from module_harness.trials.manual.blocks import CodeBlock, Directives, make_block, read_directives

_COMMENT = re.compile(r"<!--\s*harness:((?:(?!<!--).)*?)-->", re.DOTALL)
_LANGUAGE = re.compile(r"(?:\{(?:code-block|code|sourcecode)\}\s*|\{\s*\.?)?([\w+-]*)(?![\w+-]*=)")
_TITLE = re.compile(r"""\b(?:title|filename|file)=(?:"([^"]*)"|'([^']*)'|([^\s}]+))""")
_ADMONITION = re.compile(r"!!! |\?\?\?\+? |=== ")
_DEEPEST_ADMONITION = 8


def markdown_blocks(lines: Sequence[str], path: str) -> Iterator[CodeBlock]:
    return _blocks("\n".join(lines), lines, path, offset=0, depth=0, directives=Directives())


def _blocks(
    text: str, source: Sequence[str], path: str, offset: int, depth: int, directives: Directives
) -> Iterator[CodeBlock]:
    # Cram files need no Markdown parser, and it is slow to load.
    from markdown_it import MarkdownIt

    lead = ""
    for token in MarkdownIt("commonmark").disable("inline").parse(text):
        start = offset + (token.map or [0])[0]
        if token.type in ("inline", "html_block"):
            prose = re.sub("`[^`]*`", "", token.content)
            for comment in _COMMENT.findall(prose):
                directives = read_directives(comment, f"{path}:{start + 1}", directives)
            lead = _COMMENT.sub("", token.content).strip() or lead
            continue
        if token.type == "code_block" and _ADMONITION.match(lead) and depth < _DEEPEST_ADMONITION:
            yield from _blocks(token.content, source, path, start, depth + 1, directives)
        elif token.type == "code_block":
            yield make_block(source, start, token.content, "", "", lead, directives)
        elif token.type == "fence":
            language, title = _LANGUAGE.match(token.info.strip()), _TITLE.search(token.info)
            name = "".join(title.groups("")) if title else ""
            yield make_block(source, start + 1, token.content, language[1] if language else "", name, lead, directives)
        else:
            continue
        lead, directives = "", Directives()
