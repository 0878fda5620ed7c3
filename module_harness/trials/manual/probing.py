"""# Module: trials.manual.probing

## Spec
- `Prober(reader, reading)` picks the calls of the subject that worked, one for each shape; `Prober.calls` has them by
  line. `Prober.run(copy)` follows the manual again in a fresh copy and adds what its probes find to the reading.

## Agentic Contracts
- Probes run after the manual and apart from it, so they cannot change the verdict of a step.
- A command fails as `ignores_input` only on proof: a missing file, altered data, other text and an empty file all give
  just what the documented file gave. Every other probe warns.

## Evals
- example_goes_from_red_to_green: documented example, before and after the fix → `ignores_input`, then no finding
- optional_settings_file_only_warns: `--config` names a file that changes nothing → warning, exit 0
- hung_probe_keeps_the_verdict: program hangs with no arguments → a warning, and the manual passes
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from shlex import quote

from module_harness.trials.expect.differences import preview
from module_harness.trials.expect.files import leaves_folder, write_fixture
from module_harness.trials.expect.model import Expect, Step
from module_harness.trials.manual import probes
from module_harness.trials.manual.copies import Copy
from module_harness.trials.manual.model import ShownFile
from module_harness.trials.manual.probes import ProbeResult
from module_harness.trials.manual.reading import Reader, Reading
from module_harness.trials.manual.subjects import Call, subject_call
from module_harness.trials.manual.variants import ProbingStoppedError, Variants
from module_harness.trials.runner.shell import Shell

_OUTPUT_OPTION = re.compile(r"-o|--out(?:put)?(?:-?(?:file|dir|path))?|--dest|--save")
_OPTIONAL_INPUT = re.compile(r"-c|--.*(?:conf|settings|rc|ignore|exclude|cache|env|log|baseline|state|db).*")
_ALWAYS_KNOWN = ("--help", "--version", "--")
_LARGEST_INPUT = 1 << 16


class Prober:
    def __init__(self, reader: Reader, reading: Reading) -> None:
        self._reader, self._reading = reader, reading
        self._help: dict[str, ProbeResult] = {}
        shapes: dict[object, Call] = {}
        for verdict in reading.verdicts:
            call = subject_call(verdict.step, reading.subjects)
            if call and verdict.seen and verdict.seen.status == 0:
                shapes.setdefault(call.shape, call)
        self.calls = {call.line: call for call in shapes.values()}

    def run(self, copy: Copy) -> None:
        try:
            with self._reader.open(copy.case_folder, merge_output=False) as shell:
                self._follow(shell, copy)
        except (ProbingStoppedError, OSError) as error:
            probe = probes.Probe("finishes", max(self.calls), "every probe finishes", Step("true"))
            self._reading.findings.append(ProbeResult(probe, "warn", f"probing stopped at {error}"))

    def _follow(self, shell: Shell, copy: Copy) -> None:
        setup: list[Step] = []
        last_line = max(self.calls)
        # Wait for the sandbox, or its mount points would look like a command's work, and be undone.
        shell.aside("true")
        for item in self._reader.document.items:
            if isinstance(item, ShownFile):
                if item in self._reading.fixtures:
                    write_fixture(shell, item.name, item.content)
                    setup.append(Step("true", files={item.name: item.content}))
                continue
            if call := self.calls.get(item.line):
                variants = Variants(shell, copy, call, tuple(setup))
                self._reading.findings.extend(self._probe(variants, call, shell))
                if item.line == last_line:
                    # Last, because a program that serves when it has no arguments ends the probing.
                    if all(each.arguments for each in self.calls.values()):
                        self._reading.findings.append(variants.attempt(probes.no_arguments_probe(call)))
                    return
                variants.restore()
                if variants.is_pure and call.is_whole_step:
                    continue
            if not item.skip:
                setup.append(Step(item.command, expect=Expect(exit="any")))
                if (seen := shell.run(item.command)).reason or not shell.alive:
                    raise ProbingStoppedError(f"line {item.line}: {seen.message or 'it ended the shell'}")

    def _probe(self, variants: Variants, call: Call, shell: Shell) -> Iterator[ProbeResult]:
        if variants.reference.status != 0 or {"--help", "-h", "--version", "help"} & set(call.arguments):
            return
        for index, option, name in call.named():
            if _OUTPUT_OPTION.fullmatch(option) and re.search(r"[./]", name) and _is_plain_name(name):
                yield variants.attempt(probes.output_file_probe(call, name))
            elif _is_plain_name(name):
                variants.restore()
                content = shell.aside(f"[ -f {quote(name)} ] && \\head -c {_LARGEST_INPUT} <{quote(name)}")
                if content.status == 0 and not variants.wrote(name):
                    yield from self._probe_input(variants, call, (index, option, name), content.text)
        if (json := probes.json_probe(call)) and (variants.reference.stdout or variants.is_pure):
            yield variants.attempt(json)
        if not call.output_varies:
            yield variants.attempt(probes.determinism_probe(call))
        yield from self._probe_surface(variants, call)

    def _probe_input(
        self, variants: Variants, call: Call, argument: tuple[int, str, str], text: str
    ) -> Iterator[ProbeResult]:
        index, option, name = argument
        missing = variants.attempt(probes.missing_input_probe(call, index, name))
        missing_made_no_difference = variants.made_no_difference
        changed = variants.attempt(*probes.changed_input_probes(call, name, text))
        if missing_made_no_difference and changed.status != "pass" and not _OPTIONAL_INPUT.fullmatch(option):
            probe = replace(changed.probe, kind="ignores_input", promise=f"it reads {name}")
            message = "the result is the same when the file is changed, emptied or missing"
            message = f"{message}\n{preview(variants.reference.text)}".rstrip()
            changed = replace(changed, probe=probe, status="fail", message=message)
            if changed.setup is None:
                changed = replace(changed, probe=replace(probe, step=missing.probe.step), setup=missing.setup)
        yield missing
        yield changed

    def _probe_surface(self, variants: Variants, call: Call) -> Iterator[ProbeResult]:
        verbs: list[str] = []
        helps: list[ProbeResult] = []
        words = iter(call.verbs)
        while True:
            key = " ".join([call.program, *verbs])
            if key not in self._help:
                self._help[key] = variants.attempt(*probes.help_probes(call, " ".join(verbs)))
                # Below the first level, a word may as well be a value that the help mentions.
                if len(verbs) < 2:
                    yield self._help[key]
            helps.append(self._help[key])
            text = helps[-1].seen.text if helps[-1].seen and helps[-1].status == "pass" else ""
            verb = next(words, None)
            if not verb or not re.search(rf"(?<![\w-]){verb}(?![\w-])", text):
                break
            verbs.append(verb)
        options = [word.partition("=")[0] for word in call.arguments if word.startswith("--")]
        # Help may spell a pair of options as `--[no-]colour`.
        options = [word.removeprefix("--no-") for word in options if word not in _ALWAYS_KNOWN]
        if options and helps[0].status == "pass":
            commands = [str(each.probe.step.run) for each in helps if each.status == "pass"]
            yield variants.attempt(probes.options_probe(call, commands, options))
        yield variants.attempt(probes.unknown_option_probe(call))


def _is_plain_name(name: str) -> bool:
    return not leaves_folder(name) and not re.search(r"[$`*?\n]", name)
