"""# Module: trials.expect.model

A step and what is expected of it, as a suite states them and as a manual's probes make them.

## Spec
- `Step` is one command, with the files to write before it. `Expect` is what it must do, by default only exit 0, and
  `FileExpect` what a file must hold afterwards, by default only exist.

## Agentic Contracts
- The fields of `Step`, `Expect` and `FileExpect` are the keys of a suite's TOML file, so renaming one breaks users'
  suites.

## Evals
- each_expectation_can_fail: every key, met and then missed → pass, then fail (test: test_each_expectation_can_fail)
"""

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class FileExpect:
    """What a file must hold after a step."""

    exists: bool = True
    content: str | None = None
    contains: tuple[str, ...] = ()


@dataclass(frozen=True)
class Expect:
    """What a step must do."""

    exit: int | tuple[int, ...] | Literal["nonzero", "any"] = 0
    output: str | None = None
    stdout: str | None = None
    stderr: str | None = None
    contains: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    matches: str | None = None
    is_json: bool = False
    json: Any = None
    files: dict[str, FileExpect] = field(default_factory=dict)
    same_as: str | None = None
    differs_from: str | None = None


@dataclass(frozen=True)
class Step:
    """One command, with the files that it needs and what it must do."""

    run: str | tuple[str, ...]
    name: str | None = None
    files: dict[str, str] = field(default_factory=dict)
    expect: Expect | None = None
    serve: str | None = None
    """The name of a port. The command is then a server, which the later steps find listening there."""
