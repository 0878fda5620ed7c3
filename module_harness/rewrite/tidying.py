"""# Module: rewrite.tidying

Puts an update into the form that it will be read back in.

## Spec
- `tidied(update, held)` is an update as it will read back once it is written.

## Agentic Contracts
- `tidied` leaves the prose and the entries that the block already holds exactly as they are.
- `tidied` raises a `HarnessError` for a new entry that is empty, a bad eval type or a new control character.

## Evals
- control_characters_are_refused: NUL, a line separator or a text-direction mark → an error that names the key
"""

import re
from dataclasses import replace

from module_harness.markup.entry_text import tidy
from module_harness.markup.eval_types import read_eval_type, write_eval_type
from module_harness.model.errors import HarnessError
from module_harness.model.harness import Harness, HarnessEval, HarnessUpdate

# Compilers refuse these even in a comment, or take them for the end of a line.
_CONTROL = r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f\x85\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"


def tidied(update: HarnessUpdate, held: Harness) -> HarnessUpdate:
    _refuse_new_controls(update, held)
    if update.module:
        update = replace(update, module=" ".join(update.module.split()))
    if update.prose and update.prose != held.prose:
        lines = [line.rstrip() for line in update.prose.splitlines()]
        update = replace(update, prose="\n".join(lines).strip("\n"))
    if update.evals:
        update = replace(update, evals=_tidied_evals(update.evals, held))
    if update.spec:
        update = replace(update, spec=_tidied_entries("spec", update.spec, held))
    if update.contracts:
        update = replace(update, contracts=_tidied_entries("contracts", update.contracts, held))
    return update


def _refuse_new_controls(update: HarnessUpdate, held: Harness) -> None:
    for key, value in vars(update).items():
        new_controls = _controls(value) - _controls(getattr(held, key))
        if new_controls:
            code = ord(min(new_controls))
            raise HarnessError(f"`{key}` has the control character U+{code:04X}; write it as an escape")


def _tidied_entries(key: str, texts: tuple[str, ...], held: Harness) -> tuple[str, ...]:
    known = {*held.spec, *held.contracts}
    entries = []
    for index, text in enumerate(texts):
        if text in known:
            entries.append(text)
        elif text.strip():
            entries.append(tidy(text))
        else:
            raise HarnessError(f"`{key}[{index}]` is empty")
    return tuple(entries)


def _tidied_evals(evals: tuple[HarnessEval, ...], held: Harness) -> tuple[HarnessEval, ...]:
    known = set(held.evals)
    return tuple(given if given in known else _tidied_eval(given) for given in evals)


def _tidied_eval(given: HarnessEval) -> HarnessEval:
    if not given.name.strip():
        raise HarnessError("an eval's `name` is empty")
    eval_type = given.eval_type and read_eval_type(write_eval_type(given.eval_type))
    # A description is never the start of its entry, so it is tidied with a word in front.
    description = tidy(f"x {given.description}").removeprefix("x").lstrip(" ")
    return replace(given, name=given.name.strip(), description=description, eval_type=eval_type)


def _controls(value: str | HarnessEval | tuple[str | HarnessEval, ...] | None) -> set[str]:
    if value is None:
        return set()
    if isinstance(value, str):
        return set(re.findall(_CONTROL, value))
    if isinstance(value, HarnessEval):
        return _controls(value.name + value.description)
    found = set()
    for entry in value:
        found |= _controls(entry)
    return found
