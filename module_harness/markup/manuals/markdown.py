"""# Module: markup.manuals.markdown

Finds the literal blocks of a Markdown manual.

## Spec
- `markdown_blocks(lines)` gives the fenced and indented blocks of a document, those in lists and quotes too.

## Agentic Contracts
- `markdown_blocks` takes a directive inside a fence, or a fence inside a comment, as only text.
- `markdown_blocks` finds fences inside a MkDocs admonition or tab, though CommonMark reads them as one indented
  block.

## Evals
- nested_fences_keep_their_lines: fences in a list, a quote and an admonition → each step at its own line
"""

import re
from collections.abc import Sequence

from module_harness.markup.manuals.blocks import CodeBlock, Directives, cut_block, read_directives

_COMMENT = re.compile(r"<!--\s*harness:((?:(?!<!--).)*?)-->", re.DOTALL)
_CODE_SPAN = re.compile("`[^`]*`")
# As in `sh`, MyST's `{code-block} sh` and Pandoc's `{.sh}`, but not the key of `title="a"`.
_LANGUAGE = re.compile(r"(?:\{(?:code-block|code|sourcecode)\}\s*|\{\s*\.?)?([\w+-]*)(?![\w+-]*=)")
_TITLE = re.compile(r"""\b(?:title|filename|file)=(?:"([^"]*)"|'([^']*)'|([^\s}]+))""")
_ADMONITION = re.compile(r"!!! |\?\?\?\+? |=== ")
_DEEPEST_ADMONITION = 8


def markdown_blocks(lines: Sequence[str]) -> list[CodeBlock]:
    return _blocks("\n".join(lines), lines, offset=0, depth=0, directives=Directives(), lead="")


def _blocks(
    text: str, source: Sequence[str], offset: int, depth: int, directives: Directives, lead: str
) -> list[CodeBlock]:
    # It is slow to load, and cram files and suites do without it.
    from markdown_it import MarkdownIt

    blocks = []
    for token in MarkdownIt("commonmark").disable("inline").parse(text):
        if token.map is None:
            continue
        start = offset + token.map[0]
        if token.type in ("inline", "html_block"):
            directives = _add_directives(token.content, start + 1, directives)
            lead = _COMMENT.sub("", token.content).strip() or lead
        elif token.type == "hr":
            lead = token.markup
        elif token.type in ("code_block", "fence"):
            if token.type == "fence":
                block = _with_info(cut_block(source, start + 1, token.content), token.info)
                blocks.append(block._replace(lead=lead, directives=directives))
            elif _ADMONITION.match(lead) and depth < _DEEPEST_ADMONITION:
                blocks += _blocks(token.content, source, start, depth + 1, directives, lead)
            else:
                blocks.append(cut_block(source, start, token.content)._replace(lead=lead, directives=directives))
            lead = ""
            directives = Directives()
    return blocks


def _add_directives(paragraph: str, first_line: int, directives: Directives) -> Directives:
    # The line ends of a code span stay, so that lines can be counted.
    prose = _CODE_SPAN.sub(lambda span: "\n" * span[0].count("\n"), paragraph)
    line = first_line
    counted_to = 0
    for comment in _COMMENT.finditer(prose):
        line += prose.count("\n", counted_to, comment.start())
        counted_to = comment.start()
        directives = read_directives(comment[1], line, directives)
    return directives


def _with_info(block: CodeBlock, info: str) -> CodeBlock:
    language = _LANGUAGE.match(info.strip())
    if language:
        block = block._replace(language=language[1].lower())
    title = _TITLE.search(info)
    if title:
        block = block._replace(title="".join(title.groups("")))
    return block
