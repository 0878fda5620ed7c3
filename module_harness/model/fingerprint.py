"""# Module: model.fingerprint

What a file's code is, apart from how it is laid out.

## Spec
- `FileCode` has a `CodePrint` for each definition of a file, and its imports.
- `Use` is a name that a definition refers to.
- `TOP` is the name of what is left of a file outside its definitions.
- `TOKEN_CAPTURES` are the captures that `tokens.scm` may use.

## Agentic Contracts

## Evals
"""

from typing import NamedTuple

TOP = "(top)"
TOKEN_CAPTURES: list[str] = []


class Use(NamedTuple):
    qualifier: str
    """Empty for a bare name, `self` for the receiver, the name before the dot, or `?` after any other expression."""
    name: str
    is_call: bool


class CodePrint(NamedTuple):
    exact: str
    """Of the definition's own tokens, without its name and its members."""
    renamed: str
    """The same, but it stays equal when a private helper of the file is renamed with its uses."""
    signature: str
    """Of what a caller sees: all but the body or the value."""
    types: str
    """Of the annotations that do not run, which the other three leave out. Empty if there are none."""
    type_names: tuple[str, ...]
    uses: tuple[Use, ...]
    words: tuple[str, ...]
    """The distinct identifiers and numbers of its code, and the words of its strings."""


class FileCode(NamedTuple):
    prints: dict[str, CodePrint]
    """By the definition's name, so overloads are one. It always has `TOP`."""
    imports: dict[str, tuple[str, ...]]
    """Where each imported name comes from: `from a.b import c as d` is `{"d": ("a", "b", "c")}`."""
