"""# Module: project.digest

Judges what needs only one file, in the same way for the hook, the language server and `check`.

## Spec
- `digest_file(workspace, path, data, read_facts, overlay)` reduces a file to its digest. `data` is its bytes, or the
  error that reading them gave. The overlay stands in for the files that it includes.
- `required_files(settings, digests)` are the modules and data files that the settings require to have a harness.
- `complaints_about(file, own, settings)` are all that the rules have against one assessed file, with those that were
  found in digesting it, less those that are off.
- `open_workspace(root, overlay)` loads a project's settings, and refuses those that name an unknown rule.

## Agentic Contracts
- `digest_file` does not parse a file that fails the byte test for a block.
- `digest_file` puts a file's own error in its digest, and raises only for a fault in a language's data.

## Evals
- hook_editor_and_check_agree: random projects and edits → the hook says part of what the other two say alike
"""

import os
from collections.abc import Iterable, Mapping

from module_harness.analysis.drift import NameComparison, compare_names
from module_harness.claims.entries import entry_ids_of
from module_harness.evals.file_names import file_names
from module_harness.markup.headings import may_hold_block
from module_harness.markup.inline import relative_links
from module_harness.model.block import SECTION_TITLES, Block
from module_harness.model.digest import Complaint, Digest, Digested, FileRole, Summary
from module_harness.model.errors import HarnessError, LanguageError
from module_harness.model.facts import ReadFacts
from module_harness.model.language import Language
from module_harness.rules.catalog import enabled, rule_named
from module_harness.rules.file_rules import FILE_RULES, Described
from module_harness.rules.module_rules import MODULE_RULES, AssessedFile
from module_harness.rules.quote_rules import QUOTE_RULES
from module_harness.syntax.reading import has_code, is_generated, may_hold_tests, require_text
from module_harness.workspace.files import Overlay, naming
from module_harness.workspace.settings import Settings, matching
from module_harness.workspace.workspace import Workspace, load_workspace


def open_workspace(root: str, overlay: Overlay | None = None) -> Workspace:
    workspace = load_workspace(root, overlay)
    with naming(os.path.join(root, workspace.settings_file)):
        for name in workspace.settings.rule_names:
            rule_named(name)
    return workspace


def digest_file(
    workspace: Workspace,
    path: str,
    data: bytes | HarnessError,
    read_facts: ReadFacts,
    overlay: Overlay,
    *,
    confined: bool = False,
) -> Digested:
    if isinstance(data, HarnessError):
        return Digested(_unreadable(path, b"", workspace.languages.for_path(path), data))
    language = workspace.language(path, data)
    if language is None:
        return Digested(Digest("unknown"))
    try:
        return _digest(workspace, path, data, language, read_facts, overlay, confined)
    except LanguageError:
        raise
    except HarnessError as error:
        return Digested(_unreadable(path, data, language, error))


def required_files(settings: Settings, digests: Mapping[str, Digest]) -> set[str]:
    candidates = (path for path, digest in digests.items() if digest.role in ("module", "data"))
    return matching(settings.require, candidates)


def complaints_about(file: AssessedFile, own: Iterable[Complaint], settings: Settings) -> list[Complaint]:
    complaints = MODULE_RULES.apply(file)
    complaints += own
    return enabled(complaints, file.path, settings)


def _digest(
    workspace: Workspace,
    path: str,
    data: bytes,
    language: Language,
    read_facts: ReadFacts,
    overlay: Overlay,
    confined: bool,
) -> Digested:
    role = _role(path, data, language)
    if not may_hold_block(data):
        require_text(data)
        return Digested(Digest(role, _line_count(data), may_hold_tests(data, language)))
    facts = read_facts(data, language)
    digest = Digest(role, _line_count(data), bool(facts.tests), misplaced_block_line=facts.misplaced_block_line)
    block = facts.block
    if block is None or block.is_ordinary:
        return Digested(digest)
    if language.includes:
        from module_harness.project.includes import with_declared_access

        facts, rests_on = with_declared_access(workspace, path, data, facts, read_facts, overlay, confined=confined)
        digest = digest._replace(rests_on=rests_on)
    names = compare_names(path, facts, language, workspace.settings.levels)
    digest = digest._replace(summary=_summarize(block, names), error_line=facts.error_line)
    complaints = FILE_RULES.apply(Described(block, names)) + QUOTE_RULES.apply(names.faults)
    return Digested(digest, tuple(complaints))


def _unreadable(path: str, data: bytes, language: Language | None, error: HarnessError) -> Digest:
    if language is None:
        return Digest("unknown")
    role = _role(path, data, language)
    if role == "empty":
        role = "module"
    # In UTF-16 and UTF-32, zeros stand between the letters of a heading.
    return Digest(role, error=str(error), may_have_block=may_hold_block(data.replace(b"\0", b"")))


def _summarize(block: Block, names: NameComparison) -> Summary:
    present = {section.kind for section in block.sections}
    links = []
    for section in block.sections:
        for passage in section.entries + section.paragraphs:
            links += [(passage.line, target) for target in relative_links(passage.text)]
    return Summary(
        module=block.module,
        is_harness=block.is_harness,
        line=block.line,
        sections=tuple(title for kind, title in SECTION_TITLES.items() if kind in present),
        entry_ids=entry_ids_of(block),
        evals=block.evals,
        symbols=None if names.public is None else len(names.public) - len(names.excused),
        unmentioned=len(names.unmentioned),
        problems=block.problems,
        links=tuple(links),
        open_quotes=names.open_quotes,
    )


def _role(path: str, data: bytes, language: Language) -> FileRole:
    if not language.grammar:
        return "data"
    if file_names(language).place(path).is_test:
        return "test"
    if is_generated(path, data, language):
        return "generated"
    if not has_code(data, language):
        return "empty"
    return "module"


def _line_count(data: bytes) -> int:
    line_ends = data.count(b"\n") or data.count(b"\r")
    if data.endswith((b"\n", b"\r")) or not data:
        return line_ends
    return line_ends + 1
