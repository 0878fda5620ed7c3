"""# Module: trials.manual.variants

## Spec
- `Variants(shell, copy, call, setup)` runs one documented call, as `reference`, and then variants of it from the same
  files. `Variants.attempt(*probes)` gives the first finding that passes, or else the first. `Variants.restore()` puts
  the files back, `Variants.wrote(name)` says whether the call changes a file, and `Variants.is_pure` whether it changes
  none. `Variants.made_no_difference` is true if the last probe printed and wrote just what the call did.
- `ProbingStoppedError` says that the shell is gone.

## Agentic Contracts
- Any file that is written counts as a result when proving that input is ignored. Only files that the call names count
  for determinism, since logs have timestamps.

## Evals
- stateful_command_is_probed_from_the_same_state: a command that appends to a store → no warning; later steps pass
- honest_commands_are_not_accused: validator, silent writer, in-place formatter, name printer → none fails
"""

import os
import re
from dataclasses import replace
from shlex import join

from module_harness.trials.expect.expectations import unmet
from module_harness.trials.expect.files import write_fixture
from module_harness.trials.expect.model import Expect, Step
from module_harness.trials.manual.copies import Copy
from module_harness.trials.manual.probes import REFERENCE, Probe, ProbeResult
from module_harness.trials.manual.subjects import Call
from module_harness.trials.runner.shell import Shell
from module_harness.trials.runner.steps import Observation

_CACHE = re.compile(r"(?:^|/)(?:__pycache__|\.cache)(?:/|$)")
_SPARE_SECONDS = 5
_SLOWEST_RATIO = 5


class ProbingStoppedError(Exception):
    pass


class Variants:
    def __init__(self, shell: Shell, copy: Copy, call: Call, setup: tuple[Step, ...]) -> None:
        self.made_no_difference = False
        self._shell, self._call, self._setup = shell, call, setup
        self._checkpoint = copy.checkpoint()
        self.reference = self._run(call.text(), None)
        self._seconds = min(shell.limits.seconds, _SPARE_SECONDS + _SLOWEST_RATIO * self.reference.seconds)
        self._effects = self._changes()
        self._outputs = [value for _, _, value in call.named() if self.wrote(value)]
        self._dirty = True

    @property
    def is_pure(self) -> bool:
        return not self._effects

    def wrote(self, name: str) -> bool:
        return any(_is_file(path, name) for path in self._effects)

    def restore(self) -> None:
        if self._dirty:
            self._checkpoint.restore()
        self._dirty = False

    def attempt(self, *probes: Probe) -> ProbeResult:
        findings = []
        for probe in probes:
            findings.append(self._attempt(probe))
            if findings[-1].status == "pass":
                return findings[-1]
        return findings[0]

    def _attempt(self, probe: Probe) -> ProbeResult:
        step, expect = probe.step, probe.step.expect or Expect()
        self.restore()
        self._dirty = True
        if any(write_fixture(self._shell, name, content).status for name, content in step.files.items()):
            # A read-only input cannot be changed, so nothing is proved against the command.
            self.made_no_difference = False
            return ProbeResult(probe, "pass")
        placed = self._changes() if step.files else {}
        seen = self._run(str(step.run), self._seconds)
        effects = dict(self._changes().items() - placed.items())
        printed_the_same = (seen.status, seen.text) == (self.reference.status, self.reference.text)
        self.made_no_difference = printed_the_same and effects == self._effects
        faults = [fault.message for fault in unmet(expect, seen, self._shell, {REFERENCE: self.reference})]
        if expect.differs_from:
            faults = ["it printed and wrote the same"] if self.made_no_difference else []
        if expect.same_as:
            differing = {path for path, _ in effects.items() ^ self._effects.items()}
            faults += [f"{name} differs" for name in self._outputs if any(_is_file(path, name) for path in differing)]
        finding = ProbeResult(probe, "warn" if faults else "pass", "; ".join(faults), seen, self._setup)
        return self._with_reference(finding) if expect.same_as or expect.differs_from else finding

    def _with_reference(self, finding: ProbeResult) -> ProbeResult:
        """A suite cannot put files back, so it can only compare calls that write no more than they name."""
        inputs = {value for _, option, value in self._call.named() if not option} | set(finding.probe.step.files)
        named = [name for name in self._outputs if name not in inputs]
        if any(not any(_is_file(path, name) for name in named) for path in self._effects):
            return replace(finding, setup=None)
        command = self._call.text() + (f" && cat {join(named)} && rm {join(named)}" if named else "")
        probe = replace(finding.probe, step=replace(finding.probe.step, run=command))
        return replace(finding, probe=probe, setup=(*self._setup, Step(command, name=REFERENCE)))

    def _run(self, command: str, seconds: float | None) -> Observation:
        seen = self._shell.run(command, seconds)
        if not self._shell.alive:
            raise ProbingStoppedError(f"`{command}`: {seen.message or 'it ended the shell'}")
        return seen

    def _changes(self) -> dict[str, str]:
        return {path: digest for path, digest in self._checkpoint.changes().items() if not _CACHE.search(path)}


def _is_file(path: str, name: str) -> bool:
    return path.endswith(f"/{os.path.normpath(name)}")
