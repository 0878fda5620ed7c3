"""# Module: trials.manual.prose

## Spec
- `read_prose(path, text, allow_network)` turns a Markdown or reStructuredText manual into a `Document`.

## Agentic Contracts
- A block with prompts is a session, whatever is named above it. A shell fence with none is a file only when its label
  is a script's name, or says so with a directive or title.
- `exit=N` binds the last command of a block; earlier ones may exit 0 or N.

## Evals
- fixture_outside_the_folder_is_not_written: `../x`, `/x` and `~/x` as names → warnings, and no file
- directives_override_the_defaults: skip, run, exit, file and eval → each takes effect on its block alone
"""

import re
from dataclasses import replace
from itertools import pairwise

from module_harness.markup.manuals.blocks import CodeBlock, DirectiveError
from module_harness.markup.manuals.pages import page_blocks
from module_harness.markup.manuals.prompts import prompt_sign, shows_output
from module_harness.model.errors import HarnessError
from module_harness.trials.expect.files import leaves_folder
from module_harness.trials.manual.labels import shown_file
from module_harness.trials.manual.model import Document, Role, ShownFile, ShownStep
from module_harness.trials.manual.skips import skip_reason
from module_harness.trials.manual.transcript import block_steps, with_output

_SHELL_FILE = re.compile(r".*(?:\.(?:sh|bash|zsh|env)|rc|profile)")


def read_prose(path: str, text: str, allow_network: bool) -> Document:
    items: list[ShownStep | ShownFile] = []
    steps: list[ShownStep] = []
    warnings: list[str] = []
    awaits_output = False
    try:
        blocks = page_blocks(path, text)
    except DirectiveError as error:
        raise HarnessError(f"{path}:{error.line}: {error}") from None
    for block in blocks:
        found = block_steps(block)
        file = shown_file(block, steps[-1].command if steps and not steps[-1].skip else "")
        if file and (not found or _is_script_file(block, file, found)):
            found = []
            if leaves_folder(file.name):
                warnings.append(f"{path}:{file.line}: {file.name} is outside the folder, and was not written")
            elif not block.directives.skip:
                items.append(file)
        elif awaits_output and not found and shows_output(block) and not block.directives.skip:
            items[-1] = steps[-1] = with_output(steps[-1], block)
        for step in found:
            steps.append(_directed(step, block, found, steps, allow_network))
            items.append(steps[-1])
        awaits_output = len(found) == 1 and not found[0].expected
    return Document(path, text, "prose", _allow_inspected_failures(items), tuple(warnings))


def _is_script_file(block: CodeBlock, file: ShownFile, steps: list[ShownStep]) -> bool:
    is_script = bool(_SHELL_FILE.fullmatch(file.name)) and not any(file.name in step.command for step in steps)
    return bool(block.directives.file) or (is_script and not prompt_sign(block) and file.role != Role.OUTPUT)


def _directed(
    step: ShownStep, block: CodeBlock, found: list[ShownStep], earlier: list[ShownStep], allow_network: bool
) -> ShownStep:
    directives = block.directives
    evals = tuple(reference for _, reference in directives.evals)
    if directives.exit is not None:
        step = replace(step, exit=(directives.exit,) if step is found[-1] else (0, directives.exit))
    if directives.skip:
        return replace(step, skip="marked `harness: skip`", evals=evals)
    skip = "" if directives.run else skip_reason(step, earlier, allow_network)
    return replace(step, skip=skip, evals=evals)


def _allow_inspected_failures(items: list[ShownStep | ShownFile]) -> tuple[ShownStep | ShownFile, ...]:
    """When the next command shows `$?`, that is the check of the status."""
    for index, (step, following) in enumerate(pairwise(items)):
        if not (isinstance(step, ShownStep) and isinstance(following, ShownStep)):
            continue
        if "$?" in following.command.partition(";")[0] and following.expected and not following.skip:
            items[index], items[index + 1] = replace(step, exit="any"), replace(following, exit=None)
    return tuple(items)
