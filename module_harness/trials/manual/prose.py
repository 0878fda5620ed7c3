"""# Module: trials.manual.prose

Turns a Markdown or reStructuredText page into steps and files, in the order in which a reader meets them.

## Spec
- `read_prose(path, text, allow_network)` gives the page's `Document`, or raises `HarnessError` with the line of a
  broken directive.
- `script_steps(text)` splits shell text that stands in no page into one step a command.

## Agentic Contracts
- To `read_prose`, a block with prompts is a session, whatever is named above it. A shell fence with none is a file only
  if its label or title is a script's name. The directive `file=` overrides both.
- `read_prose` continues a command only while the shell would ask for more, so `> build` after `npm test` is output.
- `read_prose` gives a block of output to the last command of the block before it, unless that command shows its own.
- `read_prose` lists a block that could be commands, but has neither a prompt nor a shell's name, as a skipped step.
- For `read_prose`, `exit=N` binds the last command of a block; earlier ones may exit 0 or N. A command whose status the
  next one shows with `$?` may exit as it likes.

## Evals
- output_that_looks_like_input_stays_output: `> `, `% ` and `[1]` below a whole command → expected output
- angle_and_chevron_are_prompts: a block that starts with `> ` or `❯ ` → a session
- commands_of_every_length_end_where_they_should: 140 commands of up to about 70 lines → each is one step
- fixture_outside_the_folder_is_not_written: `../x`, `/x` and `~/x` as names → warnings, and no file
- directives_override_the_defaults: skip, run, exit, file and eval → each takes effect on its block alone
- fence_straight_after_a_command_is_its_output: text or JSON → output; code, a title or prose between → not
- block_without_a_prompt_is_listed_as_skipped: after `::`, or like a command in Markdown → one skipped step
- skipped_step_that_names_an_eval_is_a_warning: `eval=` on an installer → a warning that names the line
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from module_harness.markup.manuals.blocks import CodeBlock, DirectiveError
from module_harness.markup.manuals.pages import page_blocks
from module_harness.markup.manuals.prompts import PROMPT, is_script, looks_like_a_command, prompt_sign, shows_output
from module_harness.model.errors import HarnessError
from module_harness.syntax.commands import first_command
from module_harness.trials.expect.files import leaves_folder
from module_harness.trials.manual.labels import file_shown_by_cat, shown_file
from module_harness.trials.manual.model import Document, OutputPlace, Role, ShownFile, ShownStep
from module_harness.trials.manual.skips import skip_reason

_SHELL_FILE = re.compile(r".*(?:\.(?:sh|bash|zsh|env)|rc|profile)")
_NO_PROMPT = "has no prompt; mark it `harness: run` if it holds commands"
_SECOND_PROMPT = re.compile("^>( |$)")


def read_prose(path: str, text: str, allow_network: bool) -> Document:
    try:
        blocks = page_blocks(path, text)
    except DirectiveError as error:
        raise HarnessError(f"{path}:{error.line}: {error}") from None
    page = _Page(path, allow_network)
    for block in blocks:
        page.add(block)
    return Document(path, text, "prose", page.items(), tuple(page.warnings))


def script_steps(text: str) -> list[ShownStep]:
    block = CodeBlock(0, tuple(text.split("\n")), "").dedented()
    return [replace(step, line=0) for step in _script_steps(block)]


class _Page:
    """What the blocks of one page have given so far."""

    def __init__(self, path: str, allow_network: bool) -> None:
        self.warnings: list[str] = []
        self._path = path
        self._allow_network = allow_network
        self._steps: list[ShownStep] = []
        self._not_for_the_shell: list[ShownStep | ShownFile] = []
        self._leads: dict[int, str] = {}
        """The text above each step's block, by the step's line."""
        self._awaiting_output = 0
        """How many steps at the end of the last block show none."""

    def add(self, block: CodeBlock) -> None:
        steps = _block_steps(block)
        file = shown_file(block, self._previous_command())
        if file and (not steps or _is_script_file(block, file, steps)):
            steps = []
            self._add_file(file, block)
        elif steps:
            for step in steps:
                self._add_step(step, block, is_last=step is steps[-1])
        elif self._awaiting_output and shows_output(block):
            last_step = _with_output(self._steps[-1], block)
            self._steps[-1] = replace(last_step, steps_above=self._awaiting_output - 1)
        elif _may_hold_commands(block):
            self._not_for_the_shell.append(_unread_step(block))
        self._awaiting_output = 0
        for step in steps:
            self._awaiting_output = 0 if step.expected else self._awaiting_output + 1

    def items(self) -> tuple[ShownStep | ShownFile, ...]:
        steps = _allowing_inspected_failures(self._steps)
        for position, step in enumerate(steps):
            if step.command.startswith("cat "):
                name = file_shown_by_cat(step, self._leads[step.line], steps[:position], steps[position + 1 :])
                steps[position] = replace(step, shows_file=name)
        return tuple(sorted([*steps, *self._not_for_the_shell], key=lambda item: item.line))

    def _previous_command(self) -> str:
        if not self._steps or self._steps[-1].skip:
            return ""
        return self._steps[-1].command

    def _add_file(self, file: ShownFile, block: CodeBlock) -> None:
        if leaves_folder(file.name):
            self.warnings.append(f"{self._path}:{file.line}: {file.name} is outside the folder, and was not written")
        elif not block.directives.skip:
            self._not_for_the_shell.append(file)

    def _add_step(self, step: ShownStep, block: CodeBlock, *, is_last: bool) -> None:
        directives = block.directives
        step = replace(step, block=block.start, evals=tuple(reference for _, reference in directives.evals))
        if directives.exit is not None:
            step = replace(step, exit=(directives.exit,) if is_last else (0, directives.exit))
        if directives.skip:
            step = replace(step, skip="marked `harness: skip`")
        elif not directives.run:
            step = replace(step, skip=skip_reason(step, block.lead, self._steps, self._allow_network))
            if step.skip and step.evals:
                # The gate runs nothing, so it counts this block as a test.
                remedy = "mark its block `harness: run` or `harness: skip`"
                self.warnings.append(f"{self._path}:{step.line}: this step tests an eval, but is skipped; {remedy}")
        self._steps.append(step)
        self._leads[step.line] = block.lead


def _is_script_file(block: CodeBlock, file: ShownFile, steps: list[ShownStep]) -> bool:
    if block.directives.file:
        return True
    if prompt_sign(block) or file.role == Role.OUTPUT or not _SHELL_FILE.fullmatch(file.name):
        return False
    return not any(file.name in step.command for step in steps)


def _may_hold_commands(block: CodeBlock) -> bool:
    text = block.text.strip()
    if block.language or block.directives.skip or text.startswith(">>>"):
        return False
    if not block.can_name_language:
        return True
    has_arguments = " " in text.partition("\n")[0]
    return has_arguments and looks_like_a_command(text) and not shows_output(block)


def _unread_step(block: CodeBlock) -> ShownStep:
    blank_lines = len(block.text) - len(block.text.lstrip("\n"))
    end = block.start + len(block.lines)
    place = OutputPlace(end, end, block.margin)
    return ShownStep(block.start + blank_lines + 1, block.text.strip(), place, skip=_NO_PROMPT)


def _allowing_inspected_failures(steps: list[ShownStep]) -> list[ShownStep]:
    """When the next command shows `$?`, that is the check of the status."""
    allowing = list(steps)
    for position, (step, following) in enumerate(pairwise(steps)):
        if "$?" in following.command.partition(";")[0] and following.expected and not following.skip:
            allowing[position] = replace(step, exit="any")
            allowing[position + 1] = replace(following, exit=None)
    return allowing


def _block_steps(block: CodeBlock) -> list[ShownStep]:
    block = block.dedented()
    sign = prompt_sign(block)
    if sign:
        return _session_steps(block, sign)
    if is_script(block):
        return _script_steps(block)
    return []


def _with_output(step: ShownStep, block: CodeBlock) -> ShownStep:
    start, end = _without_blank_ends(block.lines, 0, len(block.lines))
    place = OutputPlace(block.start + start, block.start + end, block.margin)
    return replace(step, expected=block.lines[start:end], place=place)


def _script_steps(block: CodeBlock) -> list[ShownStep]:
    steps = []
    index = 0
    while index < len(block.lines):
        if not _is_command(block.lines[index]):
            index += 1
            continue
        command = first_command(_lines_from(block.lines, index))
        line = block.start + index + 1
        index += len(command)
        no_output = OutputPlace(block.start + index, block.start + index, block.margin)
        steps.append(ShownStep(line, "\n".join(command).strip(), no_output))
    return steps


def _session_steps(block: CodeBlock, sign: str) -> list[ShownStep]:
    lines = block.lines
    steps = []
    index = _next_prompt(lines, 0, sign)
    while index < len(lines):
        command = _command_at(lines, index, sign)
        after_command = index + len(command)
        next_prompt = _next_prompt(lines, after_command, sign)
        start, end = _without_blank_ends(lines, after_command, next_prompt)
        output_end = _before_remarks(lines, start, end) if next_prompt < len(lines) else end
        text = "\n".join(command).strip()
        if _is_command(text):
            place = OutputPlace(block.start + start, block.start + output_end, block.margin)
            expected = lines[start:output_end]
            remarks = lines[output_end:end]
            steps.append(ShownStep(block.start + index + 1, text, place, expected, remarks))
        index = next_prompt
    return steps


def _next_prompt(lines: Sequence[str], start: int, sign: str) -> int:
    for index in range(start, len(lines)):
        prompt = PROMPT.match(lines[index])
        if prompt and prompt["sign"] == sign:
            return index
    return len(lines)


def _command_at(lines: Sequence[str], index: int, sign: str) -> list[str]:
    first = PROMPT.sub("", lines[index], count=1).rstrip()
    has_second_prompts = index + 1 < len(lines) and _SECOND_PROMPT.match(lines[index + 1])

    def typed_lines() -> Iterator[str]:
        yield first
        for line in _lines_from(lines, index + 1):
            if has_second_prompts and _SECOND_PROMPT.match(line):
                yield _SECOND_PROMPT.sub("", line)
            elif line.startswith(f"{sign} ") and "<<" not in first:
                # A stray apostrophe must not swallow the next prompt.
                return
            else:
                yield line

    return first_command(typed_lines())


def _lines_from(lines: Sequence[str], start: int) -> Iterator[str]:
    for index in range(start, len(lines)):
        # Space that an editor left after a backslash, or after a heredoc's last word, would change the command.
        yield lines[index].rstrip()


def _is_command(text: str) -> bool:
    return bool(text.strip()) and not text.lstrip().startswith("#")


def _before_remarks(lines: Sequence[str], start: int, end: int) -> int:
    while end > start and lines[end - 1].startswith("#"):
        end -= 1
    return _without_blank_ends(lines, start, end)[1]


def _without_blank_ends(lines: Sequence[str], start: int, end: int) -> tuple[int, int]:
    filled = [index for index in range(start, end) if lines[index].strip()]
    if not filled:
        return start, start
    return filled[0], filled[-1] + 1
