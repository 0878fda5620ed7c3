"""# Module: trials.manual.transcript

## Spec
- `block_steps(block)` gives the commands of a block, each with the output below it; none if it is not a shell's.
- `with_output(step, block)` gives a step the output that a later block shows.

## Agentic Contracts
- The first prompt of a block is its only prompt, so `% Total` in a `$` session is output.
- A line continues a command only while the shell would ask for more, so `> build` after `npm test` is output.
- Without prompts only a shell fence runs, and not one that lists a script with a `#!` line.

## Evals
- output_that_looks_like_input_stays_output: `> `, `% ` and `[1]` below a whole command → expected output
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from module_harness.markup.manuals.blocks import CodeBlock
from module_harness.markup.manuals.prompts import PROMPT, is_script, prompt_sign
from module_harness.trials.manual.model import OutputPlace, ShownStep
from module_harness.trials.manual.shell_syntax import line_count


def block_steps(block: CodeBlock) -> list[ShownStep]:
    block = block.dedented()
    if sign := prompt_sign(block):
        return list(_session(block, sign))
    return list(_script(block)) if is_script(block) else []


def with_output(step: ShownStep, block: CodeBlock) -> ShownStep:
    start, end = _trim(block.lines, 0, len(block.lines))
    place = OutputPlace(block.start + start, block.start + end, block.margin)
    return replace(step, expected=block.lines[start:end], place=place)


def _script(block: CodeBlock) -> Iterator[ShownStep]:
    index = 0
    while index < len(block.lines):
        line, count = block.lines[index], 1
        if line.strip() and not line.lstrip().startswith("#"):
            count = line_count(line) or len(_first_command(_from(block.lines, index)))
            command = "\n".join(_tidy(block.lines[index : index + count]))
            end = block.start + index + count
            yield ShownStep(block.start + index + 1, command.strip(), OutputPlace(end, end, block.margin))
        index += count


def _session(block: CodeBlock, sign: str) -> Iterator[ShownStep]:
    lines = block.lines
    prompts = [found if (found := PROMPT.match(line)) and found[1] == sign else None for line in lines]
    index = 0
    while index < len(lines):
        if not (prompt := prompts[index]):
            index += 1
            continue
        command = _command(lines[index][prompt.end() :], lines, index + 1, sign)
        following = next((n for n in range(index + len(command), len(lines)) if prompts[n]), len(lines))
        start, end = _trim(lines, index + len(command), following)
        remarks_start = end
        while following < len(lines) and remarks_start > start and lines[remarks_start - 1].startswith("#"):
            remarks_start -= 1
        output_end = max(_trim(lines, start, remarks_start)[1], start)
        if (text := "\n".join(command).strip()) and not text.startswith("#"):
            place = OutputPlace(block.start + start, block.start + output_end, block.margin)
            yield ShownStep(block.start + index + 1, text, place, lines[start:output_end], lines[output_end:end])
        index = following


def _command(first: str, lines: Sequence[str], start: int, sign: str) -> list[str]:
    if line_count(first.rstrip()):
        return [first]
    rest = _from(lines, start)
    if start < len(lines) and re.match(">( |$)", lines[start]):
        rest = (re.sub("^>( |$)", "", line) for line in rest)
    command = _first_command(chain([first], rest))
    # A stray apostrophe must not swallow the next prompt.
    swallows = "<<" not in first and any(line.startswith(f"{sign} ") for line in command[1:])
    return [first] if swallows else command


def _first_command(lines: Iterator[str]) -> list[str]:
    """Its lines, or the first alone if it never ends. Reading ahead by doubling keeps a long block linear."""
    taken: list[str] = []
    while more := _tidy(islice(lines, len(taken) + 8)):
        taken += more
        if count := line_count("\n".join(taken)):
            return taken[:count]
    return taken[:1]


def _from(lines: Sequence[str], start: int) -> Iterator[str]:
    return map(lines.__getitem__, range(start, len(lines)))


def _tidy(lines: Iterable[str]) -> list[str]:
    """Space that an editor left after a backslash or a heredoc's last word would change the command."""
    return [line.rstrip() for line in lines]


def _trim(lines: Sequence[str], start: int, end: int) -> tuple[int, int]:
    filled = [index for index in range(start, end) if lines[index].strip()]
    return (filled[0], filled[-1] + 1) if filled else (start, start)
