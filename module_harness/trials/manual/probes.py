"""# Module: trials.manual.probes

The checks that a manual implies without showing them, each made from a documented call.

## Spec
- `Probe` is one implied promise, with the step of a suite that tests it. `ProbeResult` says whether it passed, warned
  or failed.
- `help_probes`, `no_arguments_probes` and `changed_input_probes` each give alternatives, of which one must pass. So
  does `options_probes`, whose second adds `--help` to the call itself, for a default subcommand.
- `unknown_option_probe` and `missing_input_probe` expect a status other than 0, and `output_file_probe` a file.
  `json_probe` expects valid JSON, and is None for a call that asks for none.
- `determinism_probe` expects the same result as the documented command, whose name in a suite is `REFERENCE`.
- `check_shown_file(shell, file)` warns if a file that the manual shows as the work of a command is missing or differs.

## Agentic Contracts
- `unknown_option_probe`, `missing_input_probe` and `changed_input_probes` change one thing about the documented call,
  so a difference has one cause.

## Evals
- each_probe_catches_its_fault: a sound program, then one fault at a time → no warning, then that probe's
- filter_need_not_give_help_without_arguments: program that reads stdin when it has no file → no warning
- default_subcommand_documents_its_options: option only in the default subcommand's help → no warning; in no help → a
  warning
- only_a_bare_double_dash_ends_the_options: `--` inside a quoted argument, or an option after `--` → no warning
"""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from module_harness.trials.expect.expectations import unmet
from module_harness.trials.expect.model import Expect, FileExpect, Step
from module_harness.trials.manual.model import ShownFile
from module_harness.trials.manual.subjects import Call, CallValue
from module_harness.trials.runner.shell import Shell
from module_harness.trials.runner.steps import Observation

REFERENCE = "documented"

_ASKS_FOR_JSON = re.compile(r"(?<!\S)(?:--json|(?:--(?:format|output-format|output|to|fmt)|-[of])[= ]json)(?!\S)")
_OTHER_DIGITS = str.maketrans("0123456789", "5678912345")


@dataclass(frozen=True)
class Probe:
    """A promise that the step at a line implies, and the step that tests it."""

    kind: str
    line: int
    promise: str
    step: Step


@dataclass(frozen=True)
class ProbeResult:
    """What became of one probe."""

    probe: Probe
    status: Literal["pass", "warn", "fail"]
    message: str = ""
    seen: Observation | None = None
    setup: tuple[Step, ...] | None = None
    """What a suite must run first to repeat the probe; None where it cannot be repeated."""


def help_probes(call: Call, verb: str = "") -> list[Probe]:
    name = f"{call.program} {verb}".strip()
    commands = [f"{name} --help", f"{name} -h", f"{call.program} help {verb}".strip()]
    return [_probe("help", call, f"`{name}` has help", command, Expect(matches=r"\S")) for command in commands]


def options_probes(call: Call, help_commands: Sequence[str], options: Sequence[str]) -> list[Probe]:
    expect = Expect(exit="any", contains=tuple(options))
    named_help = "; ".join(help_commands)
    # A call does not name a default subcommand, so only the call itself leads to that one's help.
    with_own_help = f"{named_help}; {call.with_option('--help')}"
    promise = "help lists the options used"
    return [_probe("documented_options", call, promise, command, expect) for command in (named_help, with_own_help)]


def no_arguments_probes(call: Call) -> list[Probe]:
    gives_help = Expect(exit="any", matches=r"(?i)usage|help|commands|options")
    # `cat` prints whatever the program has left of its input.
    with_input = f"{{ {call.program} >/dev/null 2>&1; cat; }} <<<unread"
    return [
        _probe("no_arguments", call, "with no arguments it gives help", call.program, gives_help),
        _probe("no_arguments", call, "with no arguments it reads stdin", with_input, Expect(lacks=("unread",))),
    ]


def unknown_option_probe(call: Call) -> Probe:
    command = call.with_option("--no-such-option")
    return _probe("unknown_option", call, "an unknown option is refused", command, Expect(exit="nonzero"))


def missing_input_probe(call: Call, argument: CallValue) -> Probe:
    command = call.text(argument, f"no-such-{os.path.basename(argument.value)}")
    return _probe("missing_input", call, "a missing input is an error", command, Expect(exit="nonzero"))


def changed_input_probes(call: Call, name: str, content: str) -> list[Probe]:
    with_other_digits = content.replace("\0", "").translate(_OTHER_DIGITS).rstrip("\n")
    last_line = with_other_digits.rpartition("\n")[2]
    expect = Expect(exit="any", differs_from=REFERENCE)
    found = []
    for other_content in (f"{with_other_digits}\n{last_line}\n", 'unrelated "text {\n' * 3, ""):
        step = Step(call.text(), files={name: other_content}, expect=expect)
        found.append(Probe("changed_input", call.line, f"changing {name} changes the result", step))
    return found


def json_probe(call: Call) -> Probe | None:
    if not _ASKS_FOR_JSON.search(call.text()):
        return None
    return _probe("json", call, "stdout is valid JSON", call.text(), Expect(is_json=True))


def output_file_probe(call: Call, name: str) -> Probe:
    return _probe("output_file", call, f"it writes {name}", call.text(), Expect(files={name: FileExpect()}))


def determinism_probe(call: Call) -> Probe:
    return _probe("determinism", call, "a second run gives the same", call.text(), Expect(same_as=REFERENCE))


def check_shown_file(shell: Shell, file: ShownFile) -> ProbeResult:
    expect = Expect(files={file.name: FileExpect(content=file.content)})
    probe = Probe("output_file", file.line, f"{file.name} is as shown", Step("true", expect=expect))
    for failure in unmet(expect, shell.aside("true"), shell, {}):
        return ProbeResult(probe, "warn", failure.message)
    return ProbeResult(probe, "pass")


def _probe(kind: str, call: Call, promise: str, command: str, expect: Expect) -> Probe:
    return Probe(kind, call.line, promise, Step(command, expect=expect))
