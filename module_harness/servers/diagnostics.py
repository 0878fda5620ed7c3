"""# Module: servers.diagnostics

Shows `check`'s findings in the editor, as the user types.

## Spec
- `Diagnostics(editor)` keeps the findings of the open files up to date.
- `Diagnostics.changed(uri)` publishes what the file's own text shows, at once. `Diagnostics.recheck(delay)` runs
  `check` on every open file once the editor has been quiet that long. `Diagnostics.closed(uri)` clears a file.
- `Diagnostics.shown(uri)` are the findings that were last published.

## Agentic Contracts
- Between checks, `Diagnostics.changed` keeps a finding that depends on other files with its line's text, so nothing
  flickers.
- `Diagnostics.recheck` does not scan a project while none of its open files has a block or is on record.
- `Diagnostics.recheck` drops a check that an edit has overtaken. A fault in the settings is a diagnostic, and goes when
  it is mended.

## Evals
- diagnostics_follow_unsaved_text: function typed, then described → a finding, then none, with the disk unchanged
- untested_eval_stays_while_typing: lines added above it → the finding moves, and is never absent
- unsaved_test_covers_an_eval: test typed in another buffer → the finding goes; closed unsaved → it is back
- broken_settings_become_a_diagnostic: bad TOML → its message; mended on disk → findings again
"""

import asyncio
import os
from dataclasses import replace
from functools import partial

from lsprotocol.types import Diagnostic, DiagnosticSeverity, PublishDiagnosticsParams

from module_harness.markup.headings import may_hold_block
from module_harness.markup.page import is_page
from module_harness.model.errors import HarnessError
from module_harness.model.results import Finding, Fix
from module_harness.project.facade import Project
from module_harness.servers.buffer import Buffer
from module_harness.servers.doubts import findings_in, is_on_record
from module_harness.servers.editor import Editor
from module_harness.workspace.root import find_root, relative_to

_SEVERITIES = {
    "error": DiagnosticSeverity.Error,
    "warning": DiagnosticSeverity.Warning,
    "note": DiagnosticSeverity.Information,
}


class Diagnostics:
    """The findings of the open files, and the check that is waiting to run."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._checked: dict[str, tuple[Buffer, list[Finding]]] = {}
        """Each file as it was last checked, with those findings that its own text did not show."""
        self._shown: dict[str, list[Finding]] = {}
        self._pending: asyncio.Task[None] | None = None

    def changed(self, uri: str) -> None:
        buffer = self._editor.buffer(uri)
        if buffer is None:
            return
        try:
            self._publish(uri, buffer, _own_findings(buffer) + self._carried(uri, buffer))
        except HarnessError as error:
            self._publish(uri, buffer, [_fault(error)])

    def shown(self, uri: str) -> list[Finding]:
        return self._shown.get(uri, [])

    def closed(self, uri: str) -> None:
        self._shown.pop(uri, None)
        self._checked.pop(uri, None)
        self._editor.text_document_publish_diagnostics(PublishDiagnosticsParams(uri, []))

    def recheck(self, delay: float) -> None:
        if self._pending:
            self._pending.cancel()
        self._pending = asyncio.create_task(self._check_all(delay))

    async def _check_all(self, delay: float) -> None:
        await asyncio.sleep(delay)
        by_root: dict[str, dict[str, Buffer]] = {}
        for uri, buffer in self._editor.buffers().items():
            by_root.setdefault(find_root(buffer.path), {})[uri] = buffer
        for root, buffers in by_root.items():
            if not any(may_hold_block(buffer.data) or is_on_record(buffer.path) for buffer in buffers.values()):
                for uri in buffers:
                    self.changed(uri)
                continue
            findings_by_uri = await self._editor.scanning(root, partial(_check, buffers))
            for uri, findings in findings_by_uri.items():
                self._checked[uri] = buffers[uri], _needing_other_files(buffers[uri], findings)
                self._publish(uri, buffers[uri], findings)

    def _carried(self, uri: str, buffer: Buffer) -> list[Finding]:
        earlier, findings = self._checked.get(uri, (buffer, []))
        carried = []
        for finding in findings:
            text = earlier.lines[finding.line - 1]
            same_lines = [number for number, line in enumerate(buffer.lines, 1) if line == text]
            # Several lines may have one text, as the methods of two classes do.
            same_above = earlier.lines[: finding.line - 1].count(text)
            if same_above < len(same_lines):
                carried.append(replace(finding, line=same_lines[same_above]))
        return carried

    def _publish(self, uri: str, buffer: Buffer, findings: list[Finding]) -> None:
        self._shown[uri] = findings
        diagnostics = [_diagnostic(finding, buffer) for finding in findings]
        version = self._editor.workspace.get_text_document(uri).version
        self._editor.text_document_publish_diagnostics(PublishDiagnosticsParams(uri, diagnostics, version=version))


def _diagnostic(finding: Finding, buffer: Buffer) -> Diagnostic:
    message = finding.message
    if finding.help:
        message += f"\nhelp: {finding.help}"
    return Diagnostic(
        buffer.range_of(finding.line, finding.subject),
        message,
        severity=_SEVERITIES[finding.severity],
        code=finding.rule or None,
        source="module-harness",
        data=finding.subject,
    )


def _own_findings(buffer: Buffer) -> list[Finding]:
    findings = []
    for severity, complaint in Project(buffer.path).check_file(buffer.path, data=buffer.data):
        if severity != "off":
            line, subject, message, remedy, rule, *_ = complaint
            fix = Fix(*complaint.fix) if complaint.fix else None
            findings.append(Finding(rule, severity, "", line, subject, message, remedy, fix=fix))
    return findings


def _needing_other_files(buffer: Buffer, findings: list[Finding]) -> list[Finding]:
    if not findings:
        return []
    try:
        own = {(finding.rule, finding.line, finding.subject) for finding in _own_findings(buffer)}
    except HarnessError:
        return []
    return [
        finding for finding in findings if finding.rule and (finding.rule, finding.line, finding.subject) not in own
    ]


def _check(buffers: dict[str, Buffer], project: Project) -> dict[str, list[Finding]]:
    unsaved = {buffer.path: buffer.data for buffer in buffers.values()}
    try:
        findings = project.check(list(unsaved), unsaved=unsaved).findings
    except HarnessError as error:
        return {uri: [_fault(error)] for uri in buffers}
    by_uri = {}
    for uri, buffer in buffers.items():
        # A page that is a symlink stands for its target.
        path = os.path.realpath(buffer.path) if is_page(buffer.path) else buffer.path
        by_uri[uri] = findings_in(relative_to(project.root, path), findings)
    return by_uri


def _fault(error: HarnessError) -> Finding:
    return Finding("", "error", "", 1, "", str(error), "")
