"""# Module: trials.suite.model

The keys of a suite file.

## Spec
- `Suite` is a suite file, with the defaults of its keys, and `SuiteCase` one of its `[[case]]` tables.
- `VERSION` is the one version of the format that this release reads.

## Agentic Contracts
- The fields of `Suite` and `SuiteCase` are the keys of the TOML file. None of them can grant the network, a mount or a
  secret.

## Evals
- broken_suite_names_key_and_case: each kind of mistake → an error of one line that names both
"""

from dataclasses import dataclass, field
from typing import Literal

from module_harness.trials.expect.model import Expect, Step

VERSION = 1


@dataclass(frozen=True)
class SuiteCase:
    """One `[[case]]` of a suite."""

    id: str
    description: str = ""
    overlay: str | None = None
    env: dict[str, str] = field(default_factory=dict)
    evals: tuple[str, ...] = ()
    max_time: float | None = None
    merge_output: bool = False
    allow_leaks: bool = False
    command: str | tuple[str, ...] | None = None
    expect: Expect | None = None
    step: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Suite:
    """A whole suite file."""

    version: int = VERSION
    stem: str = "."
    shell: Literal["sh", "bash"] = "sh"
    prepare: str | tuple[str, ...] | None = None
    command: str | tuple[str, ...] | None = None
    env: dict[str, str] = field(default_factory=dict)
    ports: tuple[str, ...] = ()
    generated: dict[str, tuple[str, ...]] = field(default_factory=dict)
    result_file: str | None = None
    max_time: float = 300
    logs: tuple[str, ...] = ("**/*.log",)
    ignore_warnings: str | None = None
    simulated_time: str | None = None
    readme: str | None = None
    case: tuple[SuiteCase, ...] = ()
