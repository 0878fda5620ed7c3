"""# Module: project.fixing

Plans the edits that mend a block where a finding knows the right name, default or value.

## Spec
- `plan_fixes(root, findings)` plans a rewrite for each file that has a finding with a fix.
- `fix_update(block, findings)` is the update that rewrites the quoted spans of one block.

## Agentic Contracts
- `fix_update` changes only the finding's entry, and there each code span that has the old text. `plan_fixes` writes it
  as `format` would.

## Evals
- fix_mends_defaults_values_and_renames: `check --fix` → the real values, the same code, and a pass
- fixed_entry_is_unreviewed: a confirmed entry, then its default changed and fixed → `unreviewed-entry`
"""

import re
from collections.abc import Iterable, Sequence

from module_harness.markup.inline import CODE_SPAN
from module_harness.model.block import Block, Entry
from module_harness.model.errors import HarnessError
from module_harness.model.harness import HarnessUpdate
from module_harness.model.results import Finding
from module_harness.project.editing import Rewrite, plan_format
from module_harness.syntax.reading import read_block
from module_harness.workspace.files import naming
from module_harness.workspace.root import owner_of, shown_path
from module_harness.workspace.workspace import load_workspace


def fix_update(block: Block, findings: Sequence[Finding]) -> HarnessUpdate:
    spec = tuple(_fixed_text(entry, findings) for entry in block.entries("spec"))
    contracts = tuple(_fixed_text(entry, findings) for entry in block.entries("contracts"))
    return HarnessUpdate(spec=spec or None, contracts=contracts or None)


def plan_fixes(root: str, findings: Iterable[Finding]) -> list[Rewrite]:
    by_file: dict[str, list[Finding]] = {}
    for finding in findings:
        if finding.fix is not None:
            by_file.setdefault(finding.file, []).append(finding)
    rewrites = []
    for file, its_findings in by_file.items():
        path = shown_path(root, file)
        rewrites.append(_plan(root, path, its_findings))
    return rewrites


def _plan(root: str, path: str, findings: list[Finding]) -> Rewrite:
    workspace = load_workspace(owner_of(path, root))
    try:
        with naming(path):
            data, language = workspace.read(path)
            block, _ = read_block(data, language)
        if block is None:
            return Rewrite(path, data, data)
        return plan_format(workspace, path, fix_update(block, findings), None, data)
    except HarnessError as error:
        return Rewrite(path, b"", b"", str(error))


def _fixed_text(entry: Entry, findings: Sequence[Finding]) -> str:
    new_spans = {}
    for finding in findings:
        if finding.fix and finding.line == entry.line:
            new_spans[finding.fix.old] = finding.fix.new

    def mended(span: re.Match[str]) -> str:
        old = span[2].strip()
        return span[0].replace(old, new_spans.get(old, old))

    return CODE_SPAN.sub(mended, entry.text)
