"""# Module: rewrite.tidying

Puts an update into the form that it will be read back in.

## Spec
- `tidied(update, held)` is an update as it will read back once it is written.

## Agentic Contracts
- What the block already holds is left exactly as it is.
- An empty entry, a bad eval type or a new control character is a `HarnessError`.

## Evals
- control_characters_are_refused: NUL, a line separator or a text-direction mark → an error that names the key
"""

import re
from dataclasses import replace

from module_harness.markup.entry_text import tidy
from module_harness.markup.eval_types import read_eval_type, write_eval_type
from module_harness.model.errors import HarnessError
from module_harness.model.harness import Harness, HarnessEval
from module_harness.model.update import HarnessUpdate

# Compilers refuse these even in a comment, or take them for the end of a line.
_CONTROL = r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f\x85\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"


def tidied(update: HarnessUpdate, held: Harness) -> HarnessUpdate:
    for key, value in vars(update).items():
        if new := _controls(value) - _controls(getattr(held, key)):
            raise HarnessError(f"`{key}` has the control character U+{ord(min(new)):04X}; write it as an escape")
    known = {*held.spec, *held.contracts, *held.evals}

    def entries(key: str, texts: tuple[str, ...] | None) -> tuple[str, ...] | None:
        for index, text in enumerate(texts or ()):
            if not text.strip() and text not in known:
                raise HarnessError(f"`{key}[{index}]` is empty")
        return texts and tuple(text if text in known else tidy(text) for text in texts)

    evals = update.evals and tuple(each if each in known else _tidied_eval(each) for each in update.evals)
    prose = update.prose and "\n".join(line.rstrip() for line in update.prose.splitlines()).strip("\n")
    return HarnessUpdate(
        update.module and " ".join(update.module.split()),
        entries("spec", update.spec),
        entries("contracts", update.contracts),
        evals,
        update.prose if update.prose == held.prose else prose,
    )


def _tidied_eval(given: HarnessEval) -> HarnessEval:
    if not given.name.strip():
        raise HarnessError("an eval's `name` is empty")
    eval_type = given.eval_type and read_eval_type(write_eval_type(given.eval_type))
    description = tidy(f"x {given.description}")[1:].lstrip(" ")
    return replace(given, name=given.name.strip(), description=description, eval_type=eval_type)


def _controls(value: str | tuple[str | HarnessEval, ...] | None) -> set[str]:
    items = value if isinstance(value, tuple) else (value or "",)
    text = "".join(each if isinstance(each, str) else each.name + each.description for each in items)
    return set(re.findall(_CONTROL, text))
