"""# Module: model.fingerprint

What a file's code is, apart from how it is laid out.

## Spec
- `FileCode` has a `CodePrint` for each definition of a file, and its imports.
- A `Use` is a name that a definition refers to, with what qualifies it and whether it is called.
- `TOP` is the name of what is left of a file outside its definitions.
- `TOKEN_CAPTURES` are the captures that `tokens.scm` may use, and `STRING_STYLES` are those that describe a string.
- `attribute_name(name)` is a name without the signs in front of it.

## Agentic Contracts

## Evals
"""

from typing import NamedTuple

TOP = "(top)"
_STYLES = "raw plain text format names dollars trims indented key markup adjacent continued continues"
_CAPTURES = """
    comment ignore keep echo unparsed trailing semicolons number number.float string verbatim interpolation markup space
    group atom parens tuple statement embedded.arguments embedded.expression
    reference global label member member.self member.imported key key.of shorthand
    self self.type self.implicit typed typed.as
    scope scope.function scope.from scope.members outside declaration reflection
    local local.hoisted local.assigned local.optional pattern value outer receiver
    parameter parameter.positional parameter.type
    body annotation runs needs provides overloads holder held attribute sequence item item.value item.counter
    amendment branch.if branch.else branch.end named visibility sole
    import import.group import.path import.item import.name import.alias import.default import.package import.all
    import.detail
"""
STRING_STYLES = [f"string.{style}" for style in _STYLES.split()]
TOKEN_CAPTURES = _CAPTURES.split() + STRING_STYLES


class Use(NamedTuple):
    """A name that a definition refers to."""

    qualifier: str
    """Empty for a bare name, `self` for the receiver, the name before the dot, or `?` after any other expression."""
    name: str
    is_call: bool


class CodePrint(NamedTuple):
    """The fingerprints of one definition."""

    exact: str
    """Of the definition's own tokens, without its name and its members."""
    renamed: str
    """The same, but it stays equal when a private helper of the file is renamed with its uses."""
    signature: str
    """Of what a caller sees: all but the body or the value."""
    types: str
    """Of the annotations that do not run, which `exact` and `renamed` leave out. Empty if there are none."""
    type_names: tuple[str, ...]
    only_in_types: tuple[str, ...]
    """Those of the type names that the code which runs does not have."""
    uses: tuple[Use, ...]
    words: tuple[str, ...]
    """The distinct identifiers and numbers of its code, and the words of its strings."""
    given_values: tuple[str, ...] = ()
    """For a constructor, the attributes and parameters that it gives a value which no caller has passed."""


class FileCode(NamedTuple):
    """The fingerprints of one file."""

    prints: dict[str, CodePrint]
    """By the definition's name, so overloads are one. It always has `TOP`."""
    imports: dict[str, tuple[str, ...]]
    """Where each imported name comes from: `from a.b import c as d` is `{"d": ("a", "b", "c")}`."""
    has_error: bool
    """The file has a syntax error, which may hide a definition."""


def attribute_name(name: str) -> str:
    """`@most`, `_most` and the parameter `most` are one attribute."""
    return name.lstrip("@$#_")
