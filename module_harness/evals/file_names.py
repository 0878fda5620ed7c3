"""# Module: evals.file_names

Reads from a file's name whether it is a test, and what it is about.

## Spec
- `file_names(language)` gives the `FileNames` that apply its conventions. `FileNames.is_test_name(name)` and
  `FileNames.is_test_folder(folder)` recognise test code; `FileNames.place(path)` gives a path's `Place`, with
  each `Subject` that it stands for.
- `name_key(name)` is a name without case, `_` and `-`, so that `UserStoreTest` is about `user_store`.
- `own_name(path, language)` is a module's stem, or its folder's name if it stands for that.
- `module_names(path, language, title)` are the names that a test may put in front of its own.

## Agentic Contracts
- `FileNames` goes by paths alone, and opens no file.

## Evals
- conventions_pair_tests_with_modules: each language's usual layout → an own test
"""

import re
from functools import cache
from typing import NamedTuple

from module_harness.evals.names import Words, words
from module_harness.model.language import Language

_NOTHING = "(?!)"
_PACKAGE_OF_TESTS = re.compile(r"(?:^|/)(?:tests?|e2e|integration)(?:/|$)")


class Subject(NamedTuple):
    """What a module is, or what a test is about."""

    name: str
    folder: str


class Place(NamedTuple):
    """What a path says of its file."""

    is_test: bool
    subjects: tuple[Subject, ...]
    declares: bool = False
    stays_in_folder: bool = False
    """As a test, it is part of its folder's package, and says nothing of another."""


class _Name(NamedTuple):
    """What a file's name alone says."""

    is_test: bool
    key: str
    stands_for_folder: bool


class FileNames:
    """One language's conventions for naming files."""

    def __init__(self, language: Language) -> None:
        stems = "|".join(map(_stem_pattern, language.tests.files))
        folders = "|".join(re.escape(folder).replace(r"\*", "[^/]*") for folder in language.tests.folders)
        self._test_stem = re.compile(stems or _NOTHING)
        self._test_folder = re.compile(f"(?:^|/)(?:{folders or _NOTHING})(?:/|$)")
        self._index_files = language.index_files
        self._declares = language.declares
        self._package_is_folder = language.package_is_folder
        self._in_test_folder = cache(self.is_test_folder)
        self._read_name = cache(self._read)

    def is_test_name(self, name: str) -> bool:
        return self._read_name(name).is_test

    def is_test_folder(self, folder: str) -> bool:
        return self._test_folder.search(folder) is not None

    def place(self, path: str) -> Place:
        folder, _, file_name = path.rpartition("/")
        name = self._read_name(file_name)
        subjects: tuple[Subject, ...] = ()
        if name.key:
            subjects += (Subject(name.key, folder),)
        if name.stands_for_folder:
            parent, _, folder_name = folder.rpartition("/")
            subjects += (Subject(name_key(folder_name), parent),)
        stays_in_folder = self._package_is_folder and name.is_test and not _PACKAGE_OF_TESTS.search(folder)
        return Place(name.is_test or self._in_test_folder(folder), subjects, self._declares, stays_in_folder)

    def _read(self, name: str) -> _Name:
        stem = _stem(name)
        found = self._test_stem.fullmatch(stem)
        if found is None:
            return _Name(False, name_key(stem), stem in self._index_files)
        if found.lastindex is None:
            return _Name(True, "", True)
        return _Name(True, name_key(found[found.lastindex]), False)


@cache
def file_names(language: Language) -> FileNames:
    return FileNames(language)


def own_name(path: str, language: Language) -> str:
    folder, _, name = path.rpartition("/")
    if _stem(name) in language.index_files:
        return folder.rpartition("/")[2]
    return _stem(name)


def module_names(path: str, language: Language, title: str) -> list[Words]:
    end_of_title = re.split(r"[./:]", title)[-1]
    distinct = dict.fromkeys((own_name(path, language), title, end_of_title))
    return [words(name) for name in distinct if name]


def name_key(name: str) -> str:
    return name.replace("_", "").replace("-", "").casefold()


def _stem(name: str) -> str:
    return name.rpartition(".")[0] or name


def _stem_pattern(convention: str) -> str:
    # `Test{}` must not take `Testimony`.
    subject = "([A-Z].*)" if convention[:1].isupper() else "(.+)"
    return re.escape(convention).replace(r"\{\}", subject)
