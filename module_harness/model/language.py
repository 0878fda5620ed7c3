"""# Module: model.language

Describes a language, as its `language.toml` does.

## Spec
- `Language` is one `language.toml`; `CommentStyle`, `Repair` and `TestConventions` are its tables.
- `Visibility` and `VISIBILITIES` give the levels, from least to most visible.

## Agentic Contracts
- The keys of the file are the fields of `Language` and its tables, with `-` for `_`, so a change here changes what
  users write.

## Evals
- every_language_folder_loads: each built-in folder → a definition and queries that compile
"""

from typing import Literal, NamedTuple

Visibility = Literal["private", "internal", "protected", "public"]
VISIBILITIES = ("private", "internal", "protected", "public")


class CommentStyle(NamedTuple):
    """One way to write a comment or a docstring."""

    open: str
    close: str = ""
    gutter: str = ""
    """What is written before each line between `open` and `close`; without `close`, before each after the first."""
    module_doc: bool = False
    """Always documents the module, never the declaration after it."""
    enclosed: bool = False
    """Is what new blocks are written in inside an enclosure, such as `defmodule`, and is valid only there."""
    joins: bool = False
    """Lines are one comment even with blank lines or attributes between them."""
    nests: bool = False
    one_line: bool = False
    strings: bool = False
    """Quotes inside it open a string, so a lone one is refused."""
    tags: bool = False
    """A line that starts with `@word` ends a section."""
    breaks: tuple[str, ...] = ()
    """Text that would end or damage the comment, and is written with a backslash."""
    escapes: Literal["", "string", "unicode", "gofmt"] = ""


class TestConventions(NamedTuple):
    """Where a language keeps its tests, and how reports name them."""

    files: tuple[str, ...] = ()
    """Stems of test files; `{}` is the module's name, and a stem without it tests its folder."""
    folders: tuple[str, ...] = ()
    """Names of test folders; `*` stands for any text."""
    hint: str = ""
    """A regular expression that every file with a test matches. Other files are not searched."""
    reported_as: Literal["path", "import-path", "module-path"] = "path"
    """How JUnit reports name a file: by its path or namespace, or from the nearest `manifest`."""
    manifest: str = ""


class Repair(NamedTuple):
    """Valid code that the grammar misreads, and text of the same length that it is shown instead."""

    find: str
    """A regular expression. Each of its groups, or else the whole match, is overwritten."""
    put: str = ""
    """Padded with spaces, or stretched at its own space. Line ends are never overwritten."""
    always: bool = False
    """Otherwise it is tried only after a syntax error."""


class Language(NamedTuple):
    """All that is known of a language, apart from its queries."""

    name: str
    folders: tuple[str, ...]
    """Where its queries are, the inherited ones first."""
    title: str = ""
    inherits: str = ""
    extensions: tuple[str, ...] = ()
    filenames: tuple[str, ...] = ()
    shebangs: tuple[str, ...] = ()
    family: str = ""
    grammar: str = ""
    grammar_function: str = "language"
    extra: str = ""
    """The optional extra that installs the grammar."""
    comments: tuple[CommentStyle, ...] = ()
    """New blocks are written in the first style."""
    bullet_indent: str = ""
    runs_fences: bool = False
    """Unlabelled code in a doc comment is run as a test."""
    directives: str = ""
    """A regular expression for comments that tools read, and that stay above the block."""
    preamble: str = ""
    """Without a grammar: a regular expression for code that may come before the block."""
    imports: str = ""
    """Without a grammar: the same for code that may come before a block, but that a new one goes above."""
    prints_usage: bool = False
    """A script may print its leading comment as its usage, so a new block goes below that and never joins it."""
    prologue: str = ""
    """Is put at the top of a file that does not start with its first line, so that there is code to hold a block."""
    attributes: tuple[str, ...] = ()
    """Node types that decorate the sibling after them."""
    wrappers: tuple[str, ...] = ()
    """Node types that belong to the one definition inside them, as `export …` does."""
    leading: tuple[str, ...] = ()
    """Node types, or attributes by their `@name`, that belong to the definition after them.

    `@` is any attribute that a repair has turned into a word.
    """
    trailing: tuple[str, ...] = ()
    """Node types that belong to the definition before them."""
    constructor_names: str = ""
    """A regular expression for the whole name of a method that is a constructor."""
    override_names: str = ""
    """The same for a method that is called without being named."""
    default_visibility: Visibility = "private"
    private_names: Literal["", "underscore", "uncapitalized"] = ""
    internal_marks: str = ""
    """A regular expression for a tag or an attribute that keeps a definition out of the public interface."""
    export_marks: str = ""
    """The same for one that exports a definition from the top, whatever module holds it."""
    has_clauses: bool = False
    """Neighbouring definitions of one name are parts of one, so a mark on the first speaks for the rest."""
    name_endings: str = ""
    """Signs that may end a name and are part of it, as `?` is in Ruby's `empty?`."""
    free_extensions: bool = False
    """A function at the top of a file may be called as a method, as Kotlin's `fun String.trimmed()` is."""
    module_tables: tuple[str, ...] = ()
    """Names that a file gives to the table that stands for itself, as `M` does in Lua."""
    never_claims: str = ""
    """Keywords, built-ins and derived members, separated by white space."""
    index_files: tuple[str, ...] = ()
    """Stems of files that stand for their folder."""
    package_manifests: tuple[str, ...] = ()
    """Names of the JSON or TOML files that give a package's name, which is also that of its top index file."""
    declares: bool = False
    """Its files declare what others of the same name define, so one test file may pair with both."""
    includes: str = ""
    """A regular expression whose group is the path of an included file, which may declare this one's members."""
    package_is_folder: bool = False
    """All files of a folder are one package, as in Go: they share their names and their tests."""
    generated: tuple[str, ...] = ()
    """Endings of the names of generated files."""
    may_crash: str = ""
    """A regular expression for text that might crash the grammar, and is tried in another process first."""
    repairs: tuple[Repair, ...] = ()
    macros: tuple[Repair, ...] = ()
    """Each is put over the uses of a file's own `#define` whose whole value fits its `find`."""
    preprocessed: bool = False
    """The C preprocessor reads it first, so a directive may stand anywhere."""
    tests: TestConventions = TestConventions()
