"""# Module: rules.settings_rules

The rules that hold the settings against the whole project.

## Spec
- `SETTINGS_RULES` report each pattern of the `SettingsInUse` under `require`, `suites` or `manuals` that matches no
  file, at its line.

## Agentic Contracts
- `SETTINGS_RULES` run only when the whole project is checked.

## Evals
- require_that_matches_nothing_is_an_error: misspelt folder → an error on that line of the settings
- listed_pattern_that_matches_nothing_is_an_error: misspelt suite or manual → the same
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from module_harness.model.digest import Complaint
from module_harness.rules.rule import Scope
from module_harness.workspace.settings import Settings, matches_any


class SettingsInUse(NamedTuple):
    """The settings, their text, and the source files that they govern."""

    settings: Settings
    text: str
    files: Collection[str]
    unmatched_listings: Collection[tuple[str, str]] = ()
    """The key and pattern of each listed suite or manual that is not there."""


SETTINGS_RULES: Scope[SettingsInUse] = Scope()


@SETTINGS_RULES.rule("error")
def _unmatched_pattern(project: SettingsInUse) -> Iterator[Complaint]:
    """A pattern in the settings matches no file.

    A misspelt or outdated pattern under `require` requires nothing, so modules with no harness would pass unseen.
    One under `suites` or `manuals` runs nothing. Files that are excluded do not count, and for `require` neither do
    those of a project with settings of its own.

    Correct the pattern, or remove it.
    """
    for pattern in project.settings.require:
        selects_files = pattern.strip() and not pattern.startswith(("!", "#"))
        if selects_files and not matches_any(pattern, project.files):
            yield _no_match(project, "require", pattern, "source file")
    for key, pattern in project.unmatched_listings:
        yield _no_match(project, key, pattern, "file")


def _no_match(project: SettingsInUse, key: str, pattern: str, wanted: str) -> Complaint:
    above = project.text.partition(pattern)[0] if pattern in project.text else ""
    message = f"`{key}` has the pattern `{pattern}`, which matches no {wanted}"
    return Complaint(above.count("\n") + 1, pattern, message, "correct the pattern, or remove it")
