"""# Module: rules.settings_rules

The rules that hold the settings against the whole project.

## Spec
- `SETTINGS_RULES` are given the `SettingsInUse`.

## Agentic Contracts
- They run only when the whole project is checked.

## Evals
- require_that_matches_nothing_is_an_error: misspelt folder → an error on that line of the settings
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


SETTINGS_RULES: Scope[SettingsInUse] = Scope()


@SETTINGS_RULES.rule("error")
def _unmatched_pattern(project: SettingsInUse) -> Iterator[Complaint]:
    """A `require` pattern in the settings matches no file.

    A misspelt or outdated pattern requires nothing, so modules with no harness would pass unseen. Files that are
    excluded, or that belong to a project with settings of its own, do not count.

    Correct the pattern, or remove it.
    """
    for pattern in project.settings.require:
        selects_files = pattern.strip() and not pattern.startswith(("!", "#"))
        if selects_files and not matches_any(pattern, project.files):
            above = project.text.partition(pattern)[0] if pattern in project.text else ""
            message = f"`require` has the pattern `{pattern}`, which matches no source file"
            yield Complaint(above.count("\n") + 1, pattern, message, "correct the pattern, or remove it")
