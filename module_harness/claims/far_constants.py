"""# Module: claims.far_constants

Finds a constant that no import leads to, as after an `#include`, a wildcard import, or in a language that needs none.

## Spec
- `FarConstants(codebase, directories, origins)` looks within one project. `FarConstants.meant_by(use, file)` are the
  data that a name could mean, in its own file or else widely around it. It is for a name that resolved to nothing.

## Agentic Contracts
- For `FarConstants.meant_by`, a name must be written after its owner's, look like a constant, or have several words
  and be at the top of its file. More than three of one name mean nothing.
- `FarConstants.meant_by` takes another file's private data only after its owner's name. If the name's import leads
  to no file, it needs one whose top-level code has the import's namespace.

## Evals
- constant_in_another_folder_is_found: a header, a wildcard, a module or a type, in a large project → that constant
- far_namesake_is_left_alone: a library's member, a plain word or a private constant → nothing
"""

import re

from module_harness.claims.code import Codebase
from module_harness.claims.directories import MOST_NAMESAKES, Directories, Directory
from module_harness.claims.origins import Origins
from module_harness.claims.units import CodeFile, Ref, Unit
from module_harness.claims.words import SEVERAL_WORDS
from module_harness.model.fingerprint import TOP, Use

# `MAX_TRIES`, or `kMaxTries`.
_CONSTANT = re.compile(r"_*[A-Z][A-Z\d_]{2,}|k[A-Z]\w+")


class FarConstants:
    """Looks up the constants of one project by their names alone."""

    def __init__(self, codebase: Codebase, directories: Directories, origins: Origins) -> None:
        self._codebase = codebase
        self._directories = directories
        self._origins = origins

    def meant_by(self, use: Use, file: CodeFile) -> list[Unit]:
        if not _may_be_a_constant(use) or use.name in self._origins.built_in(file.path):
            return []
        origin = self._import_that_leads_nowhere(use, file)
        if origin is None:
            return self._by_name(use, file)
        # Such an import is a library's, unless it names a namespace that the constant's file opens.
        if len(origin) < 2 or not origin[-2].isidentifier():
            return []
        return [unit for unit in self._by_name(use, file) if self._opens(unit.ref.file, origin[-2])]

    def _import_that_leads_nowhere(self, use: Use, file: CodeFile) -> tuple[str, ...] | None:
        first_word = use.qualifier or use.name
        if self._origins.imported(first_word, file.path):
            return None
        return file.imports.get(first_word)

    def _by_name(self, use: Use, file: CodeFile) -> list[Unit]:
        refs = _namesakes(use, self._directories.of_file(file.path))
        if not refs:
            refs = _namesakes(use, self._directories.widely_around(file.path))
        if len(refs) > MOST_NAMESAKES:
            return []
        data = [unit for unit in self._codebase.units(refs) if unit.is_data]
        if _has_an_owner(use):
            return data
        return [unit for unit in data if unit.ref.file == file.path or not unit.is_private]

    def _opens(self, path: str, namespace: str) -> bool:
        top = self._codebase.unit(Ref(path, TOP))
        return top is not None and namespace in top.print.words


def _namesakes(use: Use, directory: Directory) -> list[Ref]:
    return [ref for ref in directory.by_name.get(use.name, ()) if _fits(use, ref)]


def _may_be_a_constant(use: Use) -> bool:
    if use.qualifier in ("?", "self"):
        return False
    # A macro in capitals counts even if it is called.
    if _CONSTANT.fullmatch(use.name):
        return True
    if use.is_call:
        return False
    if use.qualifier:
        return _has_an_owner(use)
    return use.name[:1].islower() and SEVERAL_WORDS.search(use.name) is not None


def _has_an_owner(use: Use) -> bool:
    """A qualifier in lower case is a namespace, which is no part of a definition's name."""
    return use.qualifier[:1].isupper()


def _fits(use: Use, ref: Ref) -> bool:
    *owners, _ = ref.name.split(".")
    if _has_an_owner(use):
        # The cases of C++'s plain `enum` are also members of the class that holds it.
        return use.qualifier in owners
    return not owners or _CONSTANT.fullmatch(use.name) is not None
