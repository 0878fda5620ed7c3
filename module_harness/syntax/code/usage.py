"""# Module: syntax.code.usage

Lists the names that a definition refers to, and the words that it is written in.

## Spec
- `uses_of(tokens, own_name)` are the names that the tokens refer to, without locals, parameters and the definition's
  own name.
- `words_of(tokens)` are the identifiers, the numbers and the words of the strings.
- `type_names_of(tokens)` are the names in an annotation's tokens, also in quoted ones, without type parameters.
- `given_values_of(tokens)` are the names that are assigned, or have a default, unless that starts with a parameter.

## Agentic Contracts

## Evals
- uses_are_what_each_sample_says: each language's samples → the listed names and qualifiers
  (test: test_uses_are_what_each_sample_says)
- words_are_as_written: names, a number and a string → each once, without keywords or comments
"""

import re

from module_harness.model.fingerprint import Use, attribute_name
from module_harness.syntax.code.nesting import TUPLE
from module_harness.syntax.code.streams import OwnName
from module_harness.syntax.code.tokens import Token

_WORD = re.compile(r"\d[\w.]*\w|\w+")
_REFERRING = ("reference", "global", "member", "key")


def uses_of(tokens: list[Token], own_name: OwnName) -> set[Use]:
    found = set()
    for index, token in enumerate(tokens):
        if token.role not in _REFERRING:
            continue
        if token.is_shorthand and token.qualifier:
            found.add((token.qualifier, token.text, False))
        if token.variable or own_name.matches(token) or token.text == b"_":
            continue
        if token.role == "member":
            found.add((token.qualifier, token.text, _is_called(tokens, index)))
        elif token.role != "key":
            found.add((b"", token.text, _is_called(tokens, index)))
        elif token.qualifier:
            found.add((token.qualifier, token.text, False))
    return {Use(_decoded(qualifier), _decoded(name), is_call) for qualifier, name, is_call in found}


def words_of(tokens: list[Token]) -> set[str]:
    written = {token.written or token.text for token in tokens if token.role or token.written}
    return set(_WORD.findall(_decoded(b" ".join(written))))


def type_names_of(tokens: list[Token]) -> set[str]:
    names = words_of([token for token in tokens if not token.variable])
    return {name for name in names if not name[0].isdigit()}


def given_values_of(tokens: list[Token]) -> set[str]:
    names = set()
    for name, sign, value in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_assigned = name.role and sign.text == b"=" and value.text != b"="
        is_passed_on = value.variable is not None and value.variable.is_parameter
        if is_assigned and not is_passed_on:
            names.add(attribute_name(_decoded(name.text)))
    return names


def _is_called(tokens: list[Token], index: int) -> bool:
    if tokens[index].closes:
        return False
    # Where brackets round arguments are optional, they have given way to the mark of a tuple.
    if index + 1 < len(tokens) and TUPLE[0] in tokens[index + 1].opens:
        return True
    following = b"".join([token.text[:1] for token in tokens[index + 1 : index + 4]])
    return following.startswith((b"(", b"!(", b"![", b"!{", b"?.(", b"::<"))


def _decoded(text: bytes) -> str:
    return text.decode(errors="replace")
