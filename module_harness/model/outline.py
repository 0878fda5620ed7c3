"""# Module: model.outline

What a file declares, in the detail that a quoted signature, value or member is held against.

## Spec
- `Outline` is one file. It has a `Shape` for each name, with a `Signature` for each overload and a `Parameter` for
  each of that one's places. `Shape.is_type` and `Shape.is_callable` say what sort it is.
- `Habits` are what a language allows, such as overloads.
- `Quoted` is a code span of an entry that may state a fact, and `Fault` is one that the code proves false.

## Agentic Contracts
- `Outline` and `Quoted` are cached as they are, as parts of a file's facts and of its digest.

## Evals
"""

from typing import Literal, NamedTuple

_CALLABLE_KINDS = ("function", "method", "macro")
_OTHER_KINDS = ("constant", "variable", "field", "variant", "property", "re-export", "impl", "extension", "namespace")


class Parameter(NamedTuple):
    """One place in a signature."""

    name: str
    """Empty if it is destructured, or has only a type."""
    words: tuple[str, ...]
    """Those before its default: its name, its label and its type."""
    default: str = ""
    marks: tuple[str, ...] = ()
    """Of `optional`, `rest`, `keywords`, `receiver`, `keyword` and `positional`."""
    pattern: str = ""
    """What is written before its default, if it has no name."""


class Signature(NamedTuple):
    """One way to call something."""

    text: str
    """The parameters as they are written, with their brackets."""
    parameters: tuple[Parameter, ...]


class Shape(NamedTuple):
    """All definitions of one name in one file."""

    kind: str
    line: int
    is_constructor: bool = False
    signatures: tuple[Signature, ...] = ()
    values: tuple[str, ...] = ()
    bases: tuple[str, ...] = ()
    is_opaque: bool = False
    """It may be called in other ways than its signatures say."""
    is_open: bool = False
    """It may have members that no file declares."""
    loose_words: frozenset[str] = frozenset()
    """Words in a type's code that may be members, though nothing declares them."""
    namespaces: tuple[str, ...] = ()
    """Those that hold it, in a language where they are no part of its name."""
    receivers: tuple[str, ...] = ()
    """For an extension method, the types that it is called on."""

    @property
    def is_callable(self) -> bool:
        return self.kind in _CALLABLE_KINDS

    @property
    def is_type(self) -> bool:
        return not self.is_callable and self.kind not in _OTHER_KINDS


class Outline(NamedTuple):
    """One file's declarations."""

    shapes: dict[str, Shape]
    """By qualified name. A type that the file only adds to is an `extension`."""
    words: frozenset[str]
    """Those outside comments and docstrings."""
    loose_words: frozenset[str]
    """Those outside every definition, as in imports and in calls of macros."""
    data_words: frozenset[str]
    """Names of local variables and plain fields that the file never calls."""
    passed_on: tuple[str, ...]
    """The modules whose names it re-exports without listing them."""
    closed_tables: frozenset[str]
    """The tables that hold only what the file spells out."""
    returns_a_closed_table: bool
    is_damaged: bool


class Habits(NamedTuple):
    """What the notes of a language's `signatures.scm` say."""

    allows: frozenset[str]
    known_bases: dict[str, frozenset[str]]
    """The members that types from outside the project give. Every type has those of `*`."""


class Quoted(NamedTuple):
    """A code span that starts with a name."""

    span: str
    path: tuple[str, ...]
    rest: str
    """What follows the name."""
    line: int
    section: Literal["spec", "contracts"]
    is_in_bullet: bool = False
    """Only such an entry can be rewritten."""
    opens_entry: bool = False
    is_subject: bool = False
    """It opens its entry or paragraph, or is listed with the quote that does."""
    opens_clause: bool = False
    is_first: bool = False
    """No earlier clause of the block opens with this name."""
    is_supposed: bool = False
    """It follows a word such as "when" or "with"."""
    is_denied: bool = False
    """Its sentence may say that there is no such thing."""
    is_cited: bool = False
    """It is an example, a comparison, the text of a link, or input or output, and so may be of any code."""
    siblings: tuple[str, ...] = ()
    """What follows the name in the block's other calls of it."""
    successor: str = ""
    """The symbol that has taken its place, should it be gone."""
    is_missed: bool = False
    """The Spec gives it as this file's own, and the file lacks it."""


class Fault(NamedTuple):
    """A quote that is false."""

    kind: Literal["name", "excuse", "signature", "value"]
    line: int
    subject: str
    message: str
    is_mild: bool = False
    fix: tuple[str, str] | None = None
    """The text of a code span, and what it should be."""
