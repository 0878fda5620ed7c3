"""# Module: trials.manual.probing

Follows a page a second time, and probes each call of its subject from the files as they then are.

## Spec
- `Prober(reading)` picks the calls of the subject that worked, one for each shape; `Prober.calls` has them by line.
  `Prober.run(reader, copy)` follows the page in a fresh copy, and adds what its probes find to the reading.

## Agentic Contracts
- `Prober.run` comes after the manual and has its own shell, so it cannot change the verdict of a step.
- `Prober.run` fails a command as `ignores_input` only on proof: a missing file, altered data, other text and an empty
  file all give just what the documented file gave. Every other probe warns.
- For `Prober.run`, any written file outside a cache folder counts as a result when proving that input is ignored. Only
  files that the call names count for determinism, since logs have timestamps.

## Evals
- stateful_command_is_probed_from_the_same_state: a command that appends to a store → each repeat prints the same
- honest_commands_are_not_accused: validator, silent writer, in-place formatter, name printer → none fails
- example_goes_from_red_to_green: documented example, before and after the fix → `ignores_input`, then no finding
- optional_settings_file_only_warns: `--config` names a file that changes nothing → warning, exit 0
- hung_probe_keeps_the_verdict: program hangs with no arguments → a warning, and the manual passes
- page_under_errexit_is_probed_to_its_end: `set -eu` before the call → every probe runs, and none warns
"""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import replace
from shlex import quote

from module_harness.trials.expect.differences import preview
from module_harness.trials.expect.expectations import unmet
from module_harness.trials.expect.files import leaves_folder, write_fixture
from module_harness.trials.expect.model import Expect, Step
from module_harness.trials.manual import probes
from module_harness.trials.manual.copies import Copy
from module_harness.trials.manual.model import ShownFile
from module_harness.trials.manual.probes import REFERENCE, Probe, ProbeResult
from module_harness.trials.manual.reading import Reader, Reading
from module_harness.trials.manual.subjects import Call, CallValue, subject_call
from module_harness.trials.manual.verdicts import StepVerdict
from module_harness.trials.runner.shell import Shell
from module_harness.trials.runner.steps import Observation

_OUTPUT_OPTION = re.compile(r"-o|--out(?:put)?(?:-?(?:file|dir|path))?|--dest|--save")
_OPTIONAL_INPUT = re.compile(r"-c|--.*(?:conf|settings|rc|ignore|exclude|cache|env|log|baseline|state|db).*")
_ASKS_ABOUT_THE_PROGRAM = {"--help", "-h", "--version", "help"}
_ALWAYS_KNOWN = ("--help", "--version")
_LARGEST_INPUT = 1 << 16
_CACHE = re.compile(r"(?:^|/)(?:__pycache__|\.cache)(?:/|$)")
_SPARE_SECONDS = 5
_SLOWEST_RATIO = 5

_Effects = dict[str, str]
"""A hash for each file that was written."""


class _ProbingStoppedError(Exception):
    """A probe, or a step before it, ended the shell."""


class _Variants:
    """Runs one documented call, as the `reference`, and then its probes, each from the same files."""

    def __init__(self, shell: Shell, copy: Copy, call: Call, setup: tuple[Step, ...]) -> None:
        self._shell = shell
        self._call = call
        self._setup = setup
        # Many probes are meant to fail, which would end the shell of a page that has run `set -e`.
        shell.aside("set +e")
        self._checkpoint = copy.checkpoint()
        self.made_no_difference = False
        """The last probe printed and wrote just what the call did."""
        self.reference = self._run(call.text(), None)
        self._seconds = min(shell.limits.seconds, _SPARE_SECONDS + _SLOWEST_RATIO * self.reference.seconds)
        self._effects = self._changes()
        self._outputs = [argument.value for argument in call.named() if self.wrote(argument.value)]
        self._needs_restoring = True

    @property
    def is_pure(self) -> bool:
        return not self._effects

    def wrote(self, name: str) -> bool:
        return _is_among(name, self._effects)

    def restore(self) -> None:
        if self._needs_restoring:
            self._checkpoint.restore()
        self._needs_restoring = False

    def attempt(self, *alternatives: Probe) -> ProbeResult:
        """Gives the result of the first that passes, or else of the first."""
        results = []
        for probe in alternatives:
            result = self._attempt(probe)
            if result.status == "pass":
                return result
            results.append(result)
        return results[0]

    def _attempt(self, probe: Probe) -> ProbeResult:
        step = probe.step
        self.restore()
        self._needs_restoring = True
        for name, content in step.files.items():
            if write_fixture(self._shell, name, content).status:
                # A read-only input cannot be changed, so nothing is proved against the command.
                self.made_no_difference = False
                return ProbeResult(probe, "pass")
        placed = self._changes() if step.files else {}
        seen = self._run(str(step.run), self._seconds)
        effects = dict(self._changes().items() - placed.items())
        printed_the_same = (seen.status, seen.text) == (self.reference.status, self.reference.text)
        self.made_no_difference = printed_the_same and effects == self._effects
        expect = step.expect or Expect()
        faults = self._faults(expect, seen, effects)
        result = ProbeResult(probe, "warn" if faults else "pass", "; ".join(faults), seen, self._setup)
        if expect.same_as or expect.differs_from:
            return self._with_reference(result)
        return result

    def _faults(self, expect: Expect, seen: Observation, effects: _Effects) -> list[str]:
        if expect.differs_from:
            return ["it printed and wrote the same"] if self.made_no_difference else []
        faults = [failure.message for failure in unmet(expect, seen, self._shell, {REFERENCE: self.reference})]
        if expect.same_as:
            differing = {path for path, _ in effects.items() ^ self._effects.items()}
            faults += [f"{name} differs" for name in self._outputs if _is_among(name, differing)]
        return faults

    def _with_reference(self, result: ProbeResult) -> ProbeResult:
        """A suite cannot put files back, so it can only compare calls that write no more than they name."""
        inputs = set(result.probe.step.files)
        inputs.update(argument.value for argument in self._call.named() if not argument.option)
        outputs = [name for name in self._outputs if name not in inputs]
        for path in self._effects:
            if not any(_is_among(name, [path]) for name in outputs):
                return replace(result, setup=None)
        command = self._call.text()
        if outputs:
            command += f" && cat {shlex.join(outputs)} && rm {shlex.join(outputs)}"
        probe = replace(result.probe, step=replace(result.probe.step, run=command))
        return replace(result, probe=probe, setup=(*self._setup, Step(command, name=REFERENCE)))

    def _run(self, command: str, seconds: float | None) -> Observation:
        seen = self._shell.run(command, seconds)
        if not self._shell.alive:
            raise _ProbingStoppedError(f"`{command}`: {seen.message or 'it ended the shell'}")
        return seen

    def _changes(self) -> _Effects:
        return {path: digest for path, digest in self._checkpoint.changes().items() if not _CACHE.search(path)}


class Prober:
    """The probes of one page."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._help: dict[str, ProbeResult] = {}
        self._steps_so_far: list[Step] = []
        by_shape: dict[object, Call] = {}
        for verdict in reading.verdicts:
            call = subject_call(replace(verdict.step, expected=verdict.compared), reading.subjects)
            if call and verdict.seen and verdict.seen.status == 0 and not verdict.missing:
                by_shape.setdefault(call.shape, call)
        self.calls = {call.line: call for call in by_shape.values()}

    def run(self, reader: Reader, copy: Copy) -> None:
        try:
            with reader.open(copy.case_folder, merge_output=False) as session:
                self._follow(session.shell, copy)
        except (_ProbingStoppedError, OSError) as error:
            probe = Probe("finishes", max(self.calls), "every probe finishes", Step("true"))
            self._reading.probes.append(ProbeResult(probe, "warn", f"probing stopped at {error}"))

    def _follow(self, shell: Shell, copy: Copy) -> None:
        # Wait for the sandbox, or its mount points would look like a command's work, and be undone.
        shell.aside("true")
        for page in self._reading.earlier:
            for done in page.done():
                self._repeat(done, shell)
        last_line = max(self.calls)
        for done in self._reading.done():
            call = self.calls.get(done.step.line) if isinstance(done, StepVerdict) else None
            if call is None:
                self._repeat(done, shell)
                continue
            variants = _Variants(shell, copy, call, tuple(self._steps_so_far))
            self._reading.probes.extend(self._probe(variants, call, shell))
            if call.line == last_line:
                # Last, because a program that serves when it has no arguments ends the probing.
                if all(other.arguments for other in self.calls.values()):
                    self._reading.probes.append(variants.attempt(*probes.no_arguments_probes(call)))
                return
            variants.restore()
            if not variants.is_pure or not call.is_whole_step:
                self._repeat(done, shell)

    def _repeat(self, done: ShownFile | StepVerdict, shell: Shell) -> None:
        if isinstance(done, ShownFile):
            write_fixture(shell, done.name, done.content)
            self._steps_so_far.append(Step("true", files={done.name: done.content}))
            return
        if done.seen is None or done.seen.reason:
            # It would pass its limit again.
            return
        self._steps_so_far.append(Step(done.step.command, expect=Expect(exit="any")))
        seen = shell.run(done.step.command)
        if not shell.alive:
            raise _ProbingStoppedError(f"line {done.step.line}: {seen.message or 'it ended the shell'}")

    def _probe(self, variants: _Variants, call: Call, shell: Shell) -> Iterator[ProbeResult]:
        if variants.reference.status != 0 or _ASKS_ABOUT_THE_PROGRAM.intersection(call.arguments):
            return
        for argument in call.named():
            if _is_plain_name(argument.value):
                yield from _probe_argument(variants, call, argument, shell)
        json_probe = probes.json_probe(call)
        if json_probe and (variants.reference.stdout or variants.is_pure):
            yield variants.attempt(json_probe)
        if not call.output_varies:
            yield variants.attempt(probes.determinism_probe(call))
        yield from self._probe_help(variants, call)
        yield variants.attempt(probes.unknown_option_probe(call))

    def _probe_help(self, variants: _Variants, call: Call) -> Iterator[ProbeResult]:
        helps: list[ProbeResult] = []
        for depth in range(len(call.verbs) + 1):
            verbs = call.verbs[:depth]
            if verbs and not _lists(helps[-1], verbs[-1]):
                break
            subcommand = " ".join([call.program, *verbs])
            if subcommand not in self._help:
                self._help[subcommand] = variants.attempt(*probes.help_probes(call, " ".join(verbs)))
                # Below the first level, a word may as well be a value that the help mentions.
                if depth < 2:
                    yield self._help[subcommand]
            helps.append(self._help[subcommand])
        options = _long_options(call)
        if options and helps[0].status == "pass":
            commands = [str(probed.probe.step.run) for probed in helps if probed.status == "pass"]
            yield variants.attempt(*probes.options_probes(call, commands, options))


def _probe_argument(variants: _Variants, call: Call, argument: CallValue, shell: Shell) -> list[ProbeResult]:
    name = argument.value
    if _OUTPUT_OPTION.fullmatch(argument.option) and re.search(r"[./]", name):
        return [variants.attempt(probes.output_file_probe(call, name))]
    variants.restore()
    content = shell.aside(f"[ -f {quote(name)} ] && \\head -c {_LARGEST_INPUT} <{quote(name)}")
    if content.status != 0 or variants.wrote(name):
        return []
    missing = variants.attempt(probes.missing_input_probe(call, argument))
    missing_made_no_difference = variants.made_no_difference
    changed = variants.attempt(*probes.changed_input_probes(call, name, content.text))
    if not missing_made_no_difference or changed.status == "pass" or _OPTIONAL_INPUT.fullmatch(argument.option):
        return [missing, changed]
    probe = replace(changed.probe, kind="ignores_input", promise=f"it reads {name}")
    message = f"the result is the same when the file is changed, emptied or missing\n{preview(variants.reference.text)}"
    ignored = replace(changed, probe=probe, status="fail", message=message.rstrip())
    if ignored.setup is None:
        # A suite cannot repeat the comparison, but it can show that a missing file is no error.
        ignored = replace(ignored, probe=replace(probe, step=missing.probe.step), setup=missing.setup)
    return [missing, ignored]


def _lists(help_result: ProbeResult, verb: str) -> bool:
    if help_result.seen is None or help_result.status != "pass":
        return False
    return bool(re.search(rf"(?<![\w-]){verb}(?![\w-])", help_result.seen.text))


def _long_options(call: Call) -> list[str]:
    options = [word.partition("=")[0] for word in call.own_arguments if word.startswith("--")]
    # Help may spell a pair of options as `--[no-]colour`.
    return [option.removeprefix("--no-") for option in options if option not in _ALWAYS_KNOWN]


def _is_plain_name(name: str) -> bool:
    return not leaves_folder(name) and not re.search(r"[$`*?\n]", name)


def _is_among(name: str, paths: Iterable[str]) -> bool:
    ending = f"/{os.path.normpath(name)}"
    return any(path.endswith(ending) for path in paths)
