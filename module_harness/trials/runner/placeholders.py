"""# Module: trials.runner.placeholders

Puts values in place of `{name}` in the commands that a user wrote.

## Spec
- `fill(text, values)` replaces each placeholder that has a value, and `fill_command(command, values)` does so in shell
  text or in each word of a list.
- `placeholder_names(text)` lists the words in braces, whether or not they have a value.
- `as_variables(values)` gives the same values as variables: `port.db` becomes `HARNESS_PORT_DB`.

## Agentic Contracts
- `fill` leaves other braces alone, so `${case}`, JSON and awk programs need no escaping.
- `fill` neither searches a value for placeholders nor quotes it: a caller that fills shell text quotes what needs it.

## Evals
- placeholders_fill_commands_and_env: each placeholder beside an awk program → values in place, awk intact
"""

import re
from collections.abc import Mapping

from module_harness.trials.runner.steps import Command

_PLACEHOLDER = re.compile(r"(?<!\$)\{([^{}\s]+)\}")


def fill(text: str, values: Mapping[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), text)


def fill_command(command: Command, values: Mapping[str, str]) -> Command:
    if isinstance(command, str):
        return fill(command, values)
    return [fill(word, values) for word in command]


def placeholder_names(text: str) -> list[str]:
    return _PLACEHOLDER.findall(text)


def as_variables(values: Mapping[str, str]) -> dict[str, str]:
    variables = {}
    for name, value in values.items():
        suffix = re.sub("[.-]", "_", name).upper()
        variables[f"HARNESS_{suffix}"] = value
    return variables
