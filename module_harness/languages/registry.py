"""# Module: languages.registry

## Spec
- `Registry(project_folder)` knows the built-in languages and those in a project's own folder, which win.
- `Registry.for_path(path)` finds a language by file name or extension, in any case, and
  `Registry.for_shebang(source)` by the first line.
- `Registry.named(name)` finds one by folder name or extension; `Registry.all()` lists them, and
  `Registry.is_own(language)` is true for one that reads any of the project's folders.
- `Registry.folders` are the folders that it reads, and `data_folder(name)` is one that ships with the package.

## Agentic Contracts
- Only a `language.toml` that holds the wanted word is parsed, so more languages do not slow start-up.
- A folder whose name starts with `_` is only there to be inherited.

## Evals
- extension_matches_in_any_case: `A.PY` → Python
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


def data_folder(name: str) -> str:
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    packaged = os.path.join(package, name)
    # A wheel has it inside the package; a checkout has it at the top level.
    return packaged if os.path.isdir(packaged) else os.path.join(os.path.dirname(package), name)


class Registry:
    def __init__(self, project_folder: str | None = None) -> None:
        self._built_in = data_folder("grammars")
        self._own = [project_folder] if project_folder and os.path.isdir(project_folder) else []
        self._loaded: dict[str, Language] = {}
        self._found: dict[tuple[str, str], Language | None] = {}

    @property
    def folders(self) -> list[str]:
        return [*self._own, self._built_in]

    def for_path(self, path: str) -> Language | None:
        name = os.path.basename(path).lower()
        stem, dot, extension = name.rpartition(".")
        by_extension = self._find("extensions", extension) if dot else None
        # `Dockerfile.dev` goes by its stem, but `makefile.py` is Python.
        return by_extension or self._find("filenames", name) or (self._find("filenames", stem) if stem else None)

    def for_shebang(self, source: bytes) -> Language | None:
        if not source.startswith(b"#!"):
            return None
        words = source[2:200].splitlines()[0].decode(errors="replace").split() if source[2:] else []
        programs = (re.sub(r"[\d.]+$", "", word.rpartition("/")[2]) for word in words)
        return next(filter(None, (self._find("shebangs", program) for program in programs)), None)

    def named(self, name: str) -> Language:
        wanted = name.strip().lower().lstrip(".")
        folder = self._folders_by_name.get(wanted)
        if language := self._load(folder) if folder else self._find("extensions", wanted):
            return language
        raise HarnessError(f"unknown language `{name}`{did_you_mean(wanted, self._folders_by_name)}")

    def all(self) -> list[Language]:
        return [self._load(folder) for _, folder in sorted(self._folders_by_name.items())]

    def is_own(self, language: Language) -> bool:
        return any(os.path.dirname(each) in self._own for each in language.folders)

    @cached_property
    def _folders_by_name(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for parent in self.folders:
            for name in sorted(os.listdir(parent)):
                if not name.startswith(("_", ".")) and os.path.isdir(os.path.join(parent, name)):
                    found.setdefault(name, os.path.join(parent, name))
        return found

    @cached_property
    def _folders_by_word(self) -> dict[bytes, list[str]]:
        """The built-in folders that may claim each word, found without parsing their TOML."""
        found: dict[bytes, list[str]] = {}
        for folder in self._folders_by_name.values():
            if folder.startswith(self._built_in):
                with open(os.path.join(folder, _DEFINITION), "rb") as file:
                    lists = re.findall(rb"\n(?:extensions|filenames|shebangs) = \[([^]]*)", file.read())
                for word in b"".join(lists).lower().split(b'"')[1::2]:
                    found.setdefault(word, []).append(folder)
        return found

    @cached_property
    def _own_folders(self) -> list[str]:
        return [folder for folder in self._folders_by_name.values() if not folder.startswith(self._built_in)]

    def _find(self, field: str, word: str) -> Language | None:
        folders = self._own_folders + self._folders_by_word.get(os.fsencode(word), [])
        # Most names that are asked about are those of files in no language, each another one.
        if not folders:
            return None
        if (field, word) not in self._found:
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
            name, origin = os.path.basename(folder), os.path.join(folder, _DEFINITION)
            table = {"title": name, "family": name, **table, "name": name, "folders": folders}
            self._loaded[folder] = _checked(from_table(Language, table, origin), origin)
        return self._loaded[folder]

    def _inherited(self, folder: str, below: tuple[str, ...]) -> tuple[dict[str, Any], list[str]]:
        origin = os.path.join(folder, _DEFINITION)
        table = read_toml(origin)
        if "inherits" not in table:
            return table, [folder]
        name = str(table["inherits"])
        choices = (os.path.join(parent, os.path.basename(name)) for parent in self.folders)
        base = next((each for each in choices if each not in (folder, *below) and os.path.isdir(each)), None)
        if base is None:
            raise HarnessError(f"{origin}: there is no language `{name}` to inherit from")
        inherited, folders = self._inherited(base, (folder, *below))
        if os.path.basename(base) != os.path.basename(folder):
            # Another language does not take over the files of its base.
            inherited = {key: value for key, value in inherited.items() if key not in _NOT_INHERITED}
        return {**inherited, **table}, [*folders, folder]


_NOT_INHERITED = ("title", "extensions", "filenames", "shebangs")


def _checked(language: Language, origin: str) -> Language:
    if not language.comments or not all(style.open for style in language.comments):
        raise HarnessError(f"{origin}: `comments` needs at least one style, each with `open`")
    if not origin.startswith(data_folder("grammars")):
        if any("" in style.breaks for style in language.comments):
            raise HarnessError(f"{origin}: `breaks` cannot hold empty text")
        queries = sorted(name for name in os.listdir(os.path.dirname(origin)) if name.endswith(".scm"))
        if queries and not language.grammar:
            raise HarnessError(f"{origin}: {queries[0]} needs a `grammar`")
        for pattern in (
            language.directives,
            language.preamble,
            language.imports,
            language.tests.hint,
            *(each.find for each in language.repairs + language.macros),
        ):
            try:
                re.compile(pattern.encode())
            except (re.error, OverflowError) as error:
                raise HarnessError(f"{origin}: `{pattern}` is not a regular expression: {error}") from None
    return language
