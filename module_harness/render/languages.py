"""# Module: render.languages

Tells a user which languages are supported, and how far.

## Spec
- `support(language, own)` says what is read in a language, as a `Support`.
- `render_languages(rows)` lists them for a terminal. `file_marks(row)` are the extensions, file names and shebangs
  by which one is known.

## Agentic Contracts
- `support` compiles no query and imports no grammar. Symbols count as read if their query file exists, and tests if the
  language has a hint for them too.

## Evals
- languages_lists_what_is_read: Python, YAML and a project's own → their columns, in text and JSON
"""

from collections.abc import Sequence
from dataclasses import dataclass

from module_harness.model.language import Language
from module_harness.render.printable import printable
from module_harness.render.table import aligned
from module_harness.syntax.queries import has_query


@dataclass(frozen=True)
class Support:
    """What is read in one language, and how its files are known."""

    name: str
    title: str
    own: bool
    """Defined by the project, not built in."""
    symbols: bool
    tests: bool
    grammar: str | None
    extensions: tuple[str, ...]
    filenames: tuple[str, ...]
    shebangs: tuple[str, ...]
    comment: str
    """The marks of the comment that new blocks are written in."""
    test_files: tuple[str, ...]
    test_folders: tuple[str, ...]


def support(language: Language, own: bool = False) -> Support:
    enclosed_styles = [style for style in language.comments if style.enclosed]
    style = (enclosed_styles or language.comments)[0]
    return Support(
        name=language.name,
        title=language.title,
        own=own,
        symbols=has_query(language, "symbols"),
        tests=has_query(language, "tests") and bool(language.tests.hint),
        grammar=language.grammar or None,
        extensions=tuple(extension.lstrip(".") for extension in language.extensions),
        filenames=language.filenames,
        shebangs=language.shebangs,
        comment=f"{style.open} {style.close}".strip(),
        test_files=language.tests.files,
        test_folders=language.tests.folders,
    )


def render_languages(rows: Sequence[Support]) -> str:
    table = [("LANGUAGE", "READS", "FILES")]
    for row in sorted(rows, key=lambda row: not row.symbols):
        name = f"{row.name} (project)" if row.own else row.name
        reads = "block"
        if row.symbols:
            reads += ", symbols"
        if row.tests:
            reads += ", tests"
        table.append((name, reads, " ".join(file_marks(row))))
    return "\n".join(map(printable, aligned(table)))


def file_marks(row: Support) -> list[str]:
    extensions = [f".{extension}" for extension in row.extensions]
    shebangs = [f"#!{program}" for program in row.shebangs]
    return [*extensions, *row.filenames, *shebangs]
