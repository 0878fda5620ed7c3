"""# Module: analysis.quoted_names

Finds the name that a code span is about, however much of its declaration is quoted.

## Spec
- `quoted_name(span, endings)` is the path that starts a span, and what follows it. `endings` are the signs that the
  language lets a name end with, as in `empty?`.
- `from_its_name(span)` drops what a declaration has before the name: its modifiers, its type or Go's receiver.
- `wrapped_member(span)` is the member in a span such as `Err(Kind::Busy)`, or else empty.

## Agentic Contracts
- `from_its_name` leaves the words before a name, other than `#define`, unless brackets or a value follow it.

## Evals
- declaration_may_be_quoted_whole: modifiers, types and receivers before a name → dropped
- ending_is_part_of_a_name: `valid` and `valid?` in Ruby and Elixir → two names
"""

import re

from module_harness.analysis.mentions import leading_path

_RECEIVER = r"(?:func )?\((?:\w+ )?\*?(\w+)(?:\[[^()]*\])?\) (?=\w+\()"
_MARK = r"(?:pub|\w+_[A-Z]{3,})\([\w *]+\)"  # `pub(crate)`, `LIB_API(int)`
_GENERICS = r"<[^()=]{1,80}>"
_TYPE = rf"\w[\w.:]*+(?:{_GENERICS})?(?:\[\])*+[?*&]*+(?<!:)"  # `List<T>[]`, or a modifier
_DECLARED = rf"[\w$.:]+(?:(?:{_GENERICS})?\(| = )"
_BEFORE_A_NAME = rf"(?:(?:{_MARK}|{_TYPE}|{_GENERICS}) ){{1,6}}[*&]*(?={_DECLARED})"
_STATEMENT_WORDS = "assert await else for if in not of raise return throw try while with yield"


def quoted_name(span: str, endings: str) -> tuple[list[str], str]:
    path, rest = leading_path(span.replace(".prototype.", "."))
    ending = re.match(r"[?!](?!=)|'+|=(?=\(|$)", rest)
    if path and ending and ending[0][0] in endings:
        path[-1] += ending[0]
        rest = rest[ending.end() :]
    return path, rest


def from_its_name(span: str) -> str:
    span = span.removeprefix("#define ")
    # Most spans are a name or a call, which need no pattern.
    if " " not in span.partition("(")[0] and ") " not in span:
        return span
    receiver = re.match(_RECEIVER, span)
    if receiver:
        return f"{receiver[1]}.{span[receiver.end() :]}"
    before = re.match(_BEFORE_A_NAME, span)
    if before is None or any(_is_no_declaration(word) for word in before[0].split()):
        return span
    return span[before.end() :]


def wrapped_member(span: str) -> str:
    wrapped = re.fullmatch(r"[A-Z]\w*\(([A-Z]\w*(?:::|\.)\w+)(?:[( ].*)?\)", span)
    return wrapped[1] if wrapped else ""


def _is_no_declaration(word: str) -> bool:
    """It starts a statement, as `return` does, or is a word of SQL."""
    return word in _STATEMENT_WORDS.split() or (len(word) > 1 and word.isalpha() and word.isupper())
