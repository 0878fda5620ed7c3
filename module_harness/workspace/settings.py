"""# Module: workspace.settings

Reads a project's settings.

## Spec
- `load_settings(root, overlay)` reads `module-harness.toml`, or else `[tool.module-harness]` in `pyproject.toml`.
  It gives the `Settings` and the name of the file that holds them.
- `Settings` has `Thresholds` and per-path `Override` tables. `Settings.severity(rule, path)` is the severity that
  they set, or None, and `Settings.rule_names` are the rules that they speak of.
- `Settings.levels` are the visibilities that count as public.
- `Settings.lists_cases` is true if they name suites or manuals. `Settings.manual_tables` has a `Manual` for each table
  under `manuals`, and one for each run of plain patterns there.
- `matching(patterns, paths)` are the paths that gitignore-style patterns select, and `matches_any(pattern, paths)`
  says whether one pattern selects any.
- `check_thresholds(thresholds)` refuses a ratio outside 0..1.

## Agentic Contracts
- An unknown key or severity is a `HarnessError` that names it. The last override that fits a path wins.
- `load_settings` refuses `..` in the path of a suite, a manual or its fixtures.

## Evals
- overrides_apply_by_path: `off` under `legacy/` → findings only elsewhere
- settings_are_read_from_pyproject: `[tool.module-harness]` → the same effect
- listed_path_outside_the_project_is_refused: `../` in a suite, a page or the fixtures → one line with the key
"""

import os
import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from module_harness.languages.tables import from_table
from module_harness.model.digest import Severity
from module_harness.model.errors import HarnessError
from module_harness.validation import parse_toml
from module_harness.workspace.files import Overlay, naming, read_if_present
from module_harness.workspace.root import PYPROJECT_FILE, SETTINGS_FILE, has_our_table

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class Thresholds(NamedTuple):
    """Limits on the metrics, as ratios."""

    min_coverage: float | None = None
    max_drift: float | None = None
    min_completeness: float | None = None
    min_confirmed: float | None = None


class Override(NamedTuple):
    """Other severities for some paths."""

    paths: tuple[str, ...]
    rules: dict[str, Severity]


class Manual(NamedTuple):
    """Some pages, and what they need before their first step."""

    pages: tuple[str, ...]
    fixtures: str = ""
    """A folder whose files are copied to where a page starts."""
    setup: str = ""
    """Commands that run in the page's own shell."""
    share_state: bool = False
    """The pages run in order, in one folder and one shell."""


class Settings(NamedTuple):
    """The settings file. Field names are its keys, with `_` for `-`."""

    exclude: tuple[str, ...] = ()
    require: tuple[str, ...] = ()
    also_public: tuple[Literal["protected", "internal"], ...] = ()
    strict: bool = False
    rules: dict[str, Severity] = {}  # noqa: RUF012
    thresholds: Thresholds = Thresholds()
    overrides: tuple[Override, ...] = ()
    suites: tuple[str, ...] = ()
    manuals: tuple[Manual | str, ...] = ()

    @property
    def lists_cases(self) -> bool:
        return bool(self.suites or self.manuals)

    @property
    def manual_tables(self) -> list[Manual]:
        tables = []
        patterns: list[str] = []
        for entry in self.manuals:
            if isinstance(entry, str):
                patterns.append(entry)
            else:
                tables += [Manual(tuple(patterns)), entry]
                patterns = []
        tables.append(Manual(tuple(patterns)))
        return [table for table in tables if table.pages]

    @property
    def levels(self) -> tuple[str, ...]:
        return ("public", *self.also_public)

    @property
    def rule_names(self) -> list[str]:
        names = list(self.rules)
        for override in self.overrides:
            names += override.rules
        return names

    def severity(self, rule: str, path: str) -> Severity | None:
        for override in reversed(self.overrides):
            if rule in override.rules and matching(override.paths, [path]):
                return override.rules[rule]
        return self.rules.get(rule)


def load_settings(root: str, overlay: Overlay) -> tuple[Settings, str]:
    name, table = _find_table(root, overlay)
    origin = os.path.join(root, name)
    settings = from_table(Settings, table, origin)
    with naming(origin):
        check_thresholds(settings.thresholds)
        _check_inside("suites", settings.suites)
        for manual in settings.manual_tables:
            _check_inside("manuals", (*manual.pages, manual.fixtures))
    return settings, name


def check_thresholds(thresholds: Thresholds) -> None:
    for name, value in thresholds._asdict().items():
        if value is not None and not 0 <= value <= 1:
            key = name.replace("_", "-")
            raise HarnessError(f"`{key}` must be a ratio from 0 to 1, not {str(value).removesuffix('.0')}")


def matching(patterns: tuple[str, ...], paths: Iterable[str]) -> set[str]:
    if not patterns:
        return set()
    return set(_compile(patterns).match_files(paths))


def matches_any(pattern: str, paths: Iterable[str]) -> bool:
    return any(map(_compile((pattern,)).match_file, paths))


def _check_inside(key: str, paths: Iterable[str]) -> None:
    for path in paths:
        if ".." in re.split(r"[/\\]", path.removeprefix("!")) or "\0" in path:
            raise HarnessError(f"`{key}` has {path!r}, which is not a path inside the project")


def _find_table(root: str, overlay: Overlay) -> tuple[str, dict[str, Any]]:
    text = read_if_present(root, SETTINGS_FILE, overlay)
    if text is not None:
        return SETTINGS_FILE, parse_toml(text, os.path.join(root, SETTINGS_FILE))
    text = read_if_present(root, PYPROJECT_FILE, overlay)
    if text is None or not has_our_table(text):
        return SETTINGS_FILE, {}
    origin = os.path.join(root, PYPROJECT_FILE)
    tools = parse_toml(text, origin).get("tool", {})
    if not isinstance(tools, dict) or not isinstance(tools.get("module-harness", {}), dict):
        raise HarnessError(f"{origin}: `tool.module-harness` must be a table")
    return PYPROJECT_FILE, tools.get("module-harness", {})


@cache
def _compile(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(patterns)
    except (ValueError, re.error) as error:
        raise HarnessError(f"one of the patterns {list(patterns)} is not valid: {error}") from None
