"""# Module: markup.inline

Finds code spans, links and placeholders in an entry's text.

## Spec
- `CODE_SPAN` matches a code span, with its text in group 2; `WORD` matches an identifier.
- `is_placeholder(text)` is true for an entry that starts with `TODO`, perhaps after its subject.
- `relative_links(text)` lists the Markdown link targets that are paths in the project.

## Agentic Contracts
- `is_placeholder` is false for an entry that talks about TODO comments, and `relative_links` skips code spans.

## Evals
- todo_as_a_topic_is_not_a_placeholder: "finds TODO comments" → no placeholder
- only_relative_links_are_followed: URLs, anchors and doc links to items → ignored
"""

import re

# The backtick comes before the look behind, which lets the search skip ahead.
CODE_SPAN = re.compile(r"(`(?<!``)`{0,2})(?!`)(.+?)(?<!`)\1(?!`)")
WORD = re.compile(r"[\w$]+")


def is_placeholder(text: str) -> bool:
    return "TODO" in text and re.match(r"(?:\**`[^`]*`\**|\S+:|\S+ [-—–])?[\s:—–(-]*TODO\b", text) is not None


def relative_links(text: str) -> list[str]:
    if "](" not in text:
        return []
    links = re.findall(r"\]\((?:<([^<>]+)>|([^\s()]+))(?: +\"[^\"]*\")?\)", CODE_SPAN.sub("", text))
    targets = [bracketed or plain for bracketed, plain in links]
    # Doc tools link to items (`crate::Config`, `Config`, `struct@Config`) with the same syntax.
    return [target for target in targets if re.match(r"(?![#/])[^:@#?]*[./][^:@#?]*(?:[#?]|$)", target)]
