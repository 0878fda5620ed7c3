"""# Module: project.editing

Plans the changes that `format`, `scaffold` and `strip` make to files.

## Spec
- A `Rewrite` is a planned change to one file. `Rewrite.diff()` shows it, and `Rewrite.save()` makes it if
  `Rewrite.changed` is true.
- `plan_format(workspace, path, update, language_name, data)` plans one file's block, and `plan_scaffold(part)` the
  entries that each module's block lacks.
- `plan_strip(part)` plans to remove the blocks among some files. `plan_strip_as(workspace, paths, language_name)` does
  so for files that are read in a given language.

## Agentic Contracts
- Only `Rewrite.save` writes a source file, and it refuses one that has changed since the plan.
- `plan_format` raises for a file that cannot be rewritten. The other plans give it a rewrite with `error` set, and go
  on.
- `plan_scaffold` leaves out test, generated, empty and data files, unless they are named.

## Evals
- check_and_diff_write_nothing: `--check`, `--diff` → exit 1, a patch, and the file as it was
- block_does_not_take_over_a_packages_docs: Go file with a sibling → a blank line above `package`
- scaffold_of_a_folder_skips_tests: `scaffold .` → blocks in modules only
"""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from module_harness.analysis.drift import compare_names
from module_harness.evals.file_names import file_names
from module_harness.model.errors import HarnessError, LanguageError
from module_harness.model.harness import HarnessUpdate
from module_harness.model.language import Language
from module_harness.model.tests import Test
from module_harness.project.titles import module_title
from module_harness.rewrite.plan import strip_block, write_block
from module_harness.rewrite.scaffold import scaffold_update
from module_harness.workspace.files import naming, write_atomically
from module_harness.workspace.root import relative_to
from module_harness.workspace.workers import WORKER_DIED
from module_harness.workspace.workspace import Workspace

if TYPE_CHECKING:
    from module_harness.index.store import Store
    from module_harness.project.scan import Part


@dataclass(frozen=True)
class Rewrite:
    """A change to one file that is planned, and not yet made.

    Attributes:
        path: The file, from the working folder or absolute.
        before: Its bytes when the change was planned.
        after: The bytes that `save` writes.
        error: Why no change could be planned, as one line. Then `before` and `after` are both empty.
    """

    path: str
    before: bytes
    after: bytes
    error: str = ""

    @property
    def changed(self) -> bool:
        """Whether `save` would write anything."""
        return self.before != self.after

    def diff(self) -> bytes:
        """Give the change as a unified diff, which is empty if nothing changes."""
        from difflib import diff_bytes, unified_diff

        name = os.fsencode(os.path.normpath(self.path))
        patch = []
        for line in diff_bytes(unified_diff, self.before.splitlines(True), self.after.splitlines(True), name, name):
            patch.append(line)
            if not line.endswith((b"\n", b"\r")):
                patch.append(b"\n\\ No newline at end of file\n")
        return b"".join(patch)

    def save(self) -> None:
        """Replace the file with `after`, atomically. Does nothing unless `changed`.

        Raises:
            HarnessError: The file no longer has the bytes `before`, or cannot be written. It is then left as it is.
        """
        if self.changed:
            write_atomically(self.path, self.after, expected=self.before)


def plan_format(
    workspace: Workspace, path: str, update: HarnessUpdate, language_name: str | None, data: bytes | None
) -> Rewrite:
    with naming(path):
        data, language = workspace.read(path, data, language_name)
        return Rewrite(path, data, _written(path, data, language, update))


def plan_strip_as(workspace: Workspace, paths: Sequence[str], language_name: str) -> list[Rewrite]:
    return [_attempt(workspace, path, strip_block, language_name) for path in paths]


def plan_strip(part: "Part") -> list[Rewrite]:
    typed = part.selection.files
    paths = []
    for path, digest in part.snapshot.digests(typed).items():
        if digest.summary or (digest.error and digest.role != "data"):
            paths.append(typed[path])
    return list(part.snapshot.map(partial(_strip, part.snapshot.workspace), paths, _lost))


def plan_scaffold(part: "Part") -> list[Rewrite]:
    # `format` has no use for an assessment, which is slow to import.
    from module_harness.project.assess import assess_silently, warn_about

    assessment = assess_silently(part)
    typed = part.selection.files
    named = set(part.selection.typed_paths)
    paths = [path for path, digest in assessment.digests.items() if digest.role == "module" or typed[path] in named]
    # A file that cannot be read gets a rewrite with its error.
    warn_about(assessment, [path for path in paths if not assessment.digests[path].error])
    free_tests = assessment.lookup.tests.free_tests(paths)
    jobs = [(typed[path], free_tests[path]) for path in paths]
    work = partial(_scaffold, part.snapshot.workspace, part.snapshot.tree.options.confined)
    return list(part.snapshot.map(work, jobs, lambda job: _lost(job[0])))


def _lost(path: str) -> Rewrite:
    return Rewrite(path, b"", b"", f"{path}: {WORKER_DIED}")


def _strip(workspace: Workspace, _store: "Store", path: str) -> Rewrite:
    return _attempt(workspace, path, strip_block)


def _scaffold(workspace: Workspace, confined: bool, store: "Store", job: tuple[str, list[Test]]) -> Rewrite:
    from module_harness.index.facts import FACTS, answer
    from module_harness.project.includes import with_declared_access

    path, tests = job

    def scaffold(data: bytes, language: Language) -> bytes:
        own_path = relative_to(workspace.root, path)
        read_facts = partial(answer, store, FACTS)
        facts = read_facts(data, language)
        facts, _ = with_declared_access(workspace, own_path, data, facts, read_facts, {}, confined=confined)
        names = compare_names(own_path, facts, language, workspace.settings.levels)
        title = module_title(path, language)
        return _written(path, data, language, scaffold_update(title, names, tests))

    return _attempt(workspace, path, scaffold)


def _written(path: str, data: bytes, language: Language, update: HarnessUpdate) -> bytes:
    return write_block(data, language, update, alone=not _has_sibling_module(path, language))


def _has_sibling_module(path: str, language: Language) -> bool:
    folder, own_file = os.path.split(os.path.abspath(path))
    extension = os.path.splitext(own_file)[1]
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                is_alike = entry.name != own_file and entry.name.endswith(extension)
                if is_alike and not file_names(language).is_test_name(entry.name):
                    return True
    except OSError:
        return False
    return False


def _attempt(
    workspace: Workspace, path: str, rewrite: Callable[[bytes, Language], bytes], language_name: str | None = None
) -> Rewrite:
    try:
        data, language = workspace.read(path, language=language_name)
        return Rewrite(path, data, rewrite(data, language))
    except LanguageError:
        raise
    except HarnessError as error:
        return Rewrite(path, b"", b"", f"{path}: {error}")
