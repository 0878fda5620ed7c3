"""# Module: languages.registry

Finds the language of a file, and loads its data from `grammars/` or from the project's own folder.

## Spec
- `Registry(project_folder)` knows the built-in languages and those in a project's own folder, which win.
- `Registry.for_path(path)` finds a language by extension and then by file name, in any case, and
  `Registry.for_shebang(source)` by the first line.
- `Registry.named(name)` finds one by folder name or extension; `Registry.all()` lists them, and
  `Registry.is_own(language)` is true for one that reads any of the project's folders.
- `Registry.folders` are the folders that it reads, and `data_folder(name)` is one that ships with the package.

## Agentic Contracts
- `Registry.for_path` parses a built-in `language.toml` only if it lists the wanted word or is inherited, so more
  languages do not slow start-up.
- `Registry` offers no folder whose name starts with `_`, which is only there to be inherited.
- `Registry` raises a `HarnessError` when it loads a project's language that has a bad regular expression or an
  unknown base.

## Evals
- extension_matches_in_any_case: `A.PY` → Python
- each_built_in_word_finds_its_language: every extension, file name and shebang → the language that lists it
- recognised_by_name_or_shebang: `Makefile`, `#!/usr/bin/env python3` → their languages
- project_language_overrides_built_in: same folder name → the project's data
"""

import os
import re
from functools import cached_property
from typing import Any

from module_harness.languages.tables import from_table
from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.model.language import Language
from module_harness.validation import read_toml

_DEFINITION = "language.toml"
_NOT_INHERITED = ("title", "extensions", "filenames", "shebangs")
_LONGEST_SHEBANG = 200


def data_folder(name: str) -> str:
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    packaged = os.path.join(package, name)
    # A wheel has it inside the package; a checkout has it at the top level.
    if os.path.isdir(packaged):
        return packaged
    return os.path.join(os.path.dirname(package), name)


class Registry:
    """The languages that one project knows, each loaded on first need."""

    def __init__(self, project_folder: str | None = None) -> None:
        self._built_in = data_folder("grammars")
        self._own = [project_folder] if project_folder and os.path.isdir(project_folder) else []
        self._loaded: dict[str, Language] = {}
        self._found: dict[tuple[str, str], Language | None] = {}
        self._words_by_initial: dict[str, dict[bytes, list[str]]] = {}

    @property
    def folders(self) -> list[str]:
        return [*self._own, self._built_in]

    def for_path(self, path: str) -> Language | None:
        name = os.path.basename(path).lower()
        stem, dot, extension = name.rpartition(".")
        language = None
        if dot:
            language = self._find("extensions", extension)
        if language is None:
            language = self._find("filenames", name)
        # `Dockerfile.dev` goes by its stem, but `makefile.py` is Python.
        if language is None and stem:
            language = self._find("filenames", stem)
        return language

    def for_shebang(self, source: bytes) -> Language | None:
        if not source.startswith(b"#!"):
            return None
        first_line = source[:_LONGEST_SHEBANG].splitlines()[0].decode(errors="replace")
        for word in first_line.removeprefix("#!").split():
            program = word.rpartition("/")[2]
            without_version = re.sub(r"[\d.]+$", "", program)
            language = self._find("shebangs", without_version.lower())
            if language:
                return language
        return None

    def named(self, name: str) -> Language:
        wanted = name.strip().lower().lstrip(".")
        folder = self._folders_by_name.get(wanted)
        if folder:
            return self._load(folder)
        language = self._find("extensions", wanted)
        if language:
            return language
        raise HarnessError(f"unknown language `{name}`{did_you_mean(wanted, self._folders_by_name)}")

    def all(self) -> list[Language]:
        return [self._load(folder) for _, folder in sorted(self._folders_by_name.items())]

    def is_own(self, language: Language) -> bool:
        return any(os.path.dirname(folder) in self._own for folder in language.folders)

    @cached_property
    def _folders_by_name(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for parent in self.folders:
            for entry in sorted(os.scandir(parent), key=lambda entry: entry.name):
                if not entry.name.startswith(("_", ".")) and entry.is_dir():
                    found.setdefault(entry.name, entry.path)
        return found

    def _built_in_folders(self, word: str) -> list[str]:
        """Most languages start as their extensions do, and then the hook need not open the sixty others."""
        encoded = os.fsencode(word)
        return self._folders_by_word(word[:1]).get(encoded) or self._folders_by_word("").get(encoded, [])

    def _folders_by_word(self, initial: str) -> dict[bytes, list[str]]:
        if initial not in self._words_by_initial:
            self._words_by_initial[initial] = self._read_words(initial)
        return self._words_by_initial[initial]

    def _read_words(self, initial: str) -> dict[bytes, list[str]]:
        """The built-in folders with that initial which may claim each word, found without parsing their TOML."""
        found: dict[bytes, list[str]] = {}
        for name, folder in self._folders_by_name.items():
            if not name.startswith(initial) or not folder.startswith(self._built_in):
                continue
            with open(os.path.join(folder, _DEFINITION), "rb") as file:
                lists = re.findall(rb"\n(?:extensions|filenames|shebangs) = \[([^]]*)", file.read())
            # Every second part is between quotes.
            parts = b"".join(lists).lower().split(b'"')
            for word in parts[1::2]:
                found.setdefault(word, []).append(folder)
        return found

    @cached_property
    def _own_folders(self) -> list[str]:
        return [folder for folder in self._folders_by_name.values() if not folder.startswith(self._built_in)]

    def _find(self, field: str, word: str) -> Language | None:
        if (field, word) in self._found:
            return self._found[field, word]
        folders = self._own_folders + self._built_in_folders(word)
        # Most names that are asked about are those of files in no language, each another one.
        if not folders:
            return None
        self._found[field, word] = self._first_to_claim(field, word, folders)
        return self._found[field, word]

    def _first_to_claim(self, field: str, word: str, folders: list[str]) -> Language | None:
        for language in map(self._load, folders):
            if word in [claimed.lower().lstrip(".") for claimed in getattr(language, field)]:
                return language
        return None

    def _load(self, folder: str) -> Language:
        if folder not in self._loaded:
            table, folders = self._inherited(folder, ())
            name = os.path.basename(folder)
            origin = os.path.join(folder, _DEFINITION)
            table = {"title": name, "family": name, **table, "name": name, "folders": folders}
            language = from_table(Language, table, origin)
            _check(language, origin)
            self._loaded[folder] = language
        return self._loaded[folder]

    def _inherited(self, folder: str, heirs: tuple[str, ...]) -> tuple[dict[str, Any], list[str]]:
        """The folder's table on top of those that it inherits, and their folders, the furthest first."""
        origin = os.path.join(folder, _DEFINITION)
        table = read_toml(origin)
        if "inherits" not in table:
            return table, [folder]
        name = str(table["inherits"])
        heirs = (folder, *heirs)
        base = self._base_named(name, heirs)
        if base is None:
            raise HarnessError(f"{origin}: there is no language `{name}` to inherit from")
        inherited, folders = self._inherited(base, heirs)
        if os.path.basename(base) != os.path.basename(folder):
            # Another language does not take over the files of its base.
            inherited = {key: value for key, value in inherited.items() if key not in _NOT_INHERITED}
        return {**inherited, **table}, [*folders, folder]

    def _base_named(self, name: str, heirs: tuple[str, ...]) -> str | None:
        """Passing over the heirs lets a project's `python` inherit the built-in one, and ends a cycle."""
        for parent in self.folders:
            base = os.path.join(parent, os.path.basename(name))
            if base not in heirs and os.path.isdir(base):
                return base
        return None


def _check(language: Language, origin: str) -> None:
    if not language.comments or not all(style.open for style in language.comments):
        raise HarnessError(f"{origin}: `comments` needs at least one style, each with `open`")
    # The built-in languages are tested, so no run pays for the rest.
    if origin.startswith(data_folder("grammars")):
        return
    if any("" in style.breaks for style in language.comments):
        raise HarnessError(f"{origin}: `breaks` cannot hold empty text")
    queries = sorted(name for name in os.listdir(os.path.dirname(origin)) if name.endswith(".scm"))
    if queries and not language.grammar:
        raise HarnessError(f"{origin}: {queries[0]} needs a `grammar`")
    for pattern in _patterns(language):
        try:
            re.compile(pattern)
        except (re.error, OverflowError) as error:
            text = pattern.decode() if isinstance(pattern, bytes) else pattern
            raise HarnessError(f"{origin}: `{text}` is not a regular expression: {error}") from None


def _patterns(language: Language) -> list[str | bytes]:
    """Each regular expression in the form that it is used in: as text for names, and as bytes for source."""
    for_source = [
        language.directives,
        language.may_crash,
        language.preamble,
        language.imports,
        language.includes,
        language.internal_marks,
        language.export_marks,
        language.tests.hint,
    ]
    for_source += [repair.find for repair in language.repairs + language.macros]
    encoded = [pattern.encode() for pattern in for_source]
    return [language.constructor_names, language.override_names, *encoded]
