"""# Module: syntax.words

Tells a file's code from its comments, for those who look for a word in it.

## Spec
- `without_comments(root, source, language)` is the file with spaces in place of its comments and docstrings.

## Agentic Contracts
- `without_comments` changes no offset.
- In a file with a syntax error, `without_comments` keeps the comments that end below the error's line: the parser may
  have taken code for a string.

## Evals
- name_only_in_a_comment_is_stale: "load_all was removed" → still stale
- syntax_error_never_makes_a_name_stale: unclosed string above the function → no finding
"""

from tree_sitter import Node

from module_harness.model.language import Language
from module_harness.syntax.parser import first_error_line
from module_harness.syntax.queries import captures_in, load_query


def without_comments(root: Node, source: bytes, language: Language) -> bytes:
    query = load_query(language, "header")
    if query is None:
        return source
    error_line = first_error_line(root)
    found = captures_in(root, query)
    code = bytearray(source)
    for node in [*found.get("header", ()), *found.get("comment", ())]:
        if error_line is None or node.end_point[0] < error_line:
            code[node.start_byte : node.end_byte] = b" " * (node.end_byte - node.start_byte)
    return bytes(code)
