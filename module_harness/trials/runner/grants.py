"""# Module: trials.runner.grants

Holds what the user lets the steps reach, and keeps granted keys out of everything that is stored.

## Spec
- `Grants` is what the user allowed on the command line: no sandbox, the network, read-only paths, variables.
- `Secrets` reads the granted variables into `values`. `Secrets.redact` replaces each value with `[redacted NAME]` in
  bytes, text, and lists or dicts of them; `longest` is the most bytes that it replaces at once.

## Agentic Contracts
- `Grants` holds names and never values, so it may be stored, or sent to a worker that has its own environment.
- `Secrets.redact` leaves a value under six characters, such as `1` or `false`: replacing it would garble all output.

## Evals
- passed_secret_is_redacted: granted variable is printed → the step saw it, the observation lacks it
- unset_variable_is_refused: granted name is not set → error that names it
"""

import json
import os
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from module_harness.model.errors import HarnessError

_Value = TypeVar("_Value")

_SHORTEST_SECRET = 6


@dataclass(frozen=True)
class Grants:
    """What the user allowed on the command line."""

    no_sandbox: bool = False
    allow_network: bool = False
    mounts: tuple[str, ...] = ()
    pass_env: tuple[str, ...] = ()


class Secrets:
    """The values of the granted variables."""

    def __init__(self, names: tuple[str, ...]) -> None:
        for name in names:
            if "=" in name:
                raise HarnessError(f"--pass-env takes a name: export {name.partition('=')[0]} first")
            if name not in os.environ:
                raise HarnessError(f"--pass-env {name}: that variable is not set")
        self.values = {name: os.environ[name] for name in names}
        labels = {}
        for name, value in self.values.items():
            as_in_json = json.dumps(value)[1:-1]
            for spelling in (value, as_in_json, *value.splitlines()):
                if len(spelling) >= _SHORTEST_SECRET:
                    labels[spelling] = f"[redacted {name}]"
        # Longest first, for one secret may contain another.
        self._labels = sorted(labels.items(), key=lambda pair: -len(pair[0]))
        self.longest = max((len(os.fsencode(spelling)) for spelling in labels), default=0)

    def redact(self, value: _Value) -> _Value:
        return cast(_Value, self._redact(value)) if self._labels else value

    def _redact(self, value: Any) -> Any:
        if isinstance(value, bytes):
            return os.fsencode(self._redact(os.fsdecode(value)))
        if isinstance(value, dict):
            return {self._redact(key): self._redact(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(self._redact, value))
        if isinstance(value, str):
            for spelling, label in self._labels:
                value = value.replace(spelling, label)
        return value
