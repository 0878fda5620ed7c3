"""# Module: rules.catalog

Lists every rule, and applies a project's settings to their complaints.

## Spec
- `RULES` has every rule by name; `rule_named(name)` is one of them, or an error that offers the nearest.
- `severity_of(complaint, path, settings)` is what the settings say for that path, or else the complaint's own severity,
  or else its rule's. `enabled(complaints, path, settings)` are those that the settings do not turn off.

## Agentic Contracts
- A rule is in `RULES` once it is added to one of the scopes that are imported here; nothing else registers it.

## Evals
- every_rule_has_a_manual_page: `rule NAME` → its text (test: test_every_rule_has_a_manual_page)
"""

from module_harness.model.digest import Complaint, Severity
from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.rules.change_rules import CHANGE_RULES
from module_harness.rules.claim_rules import CLAIM_RULES
from module_harness.rules.file_rules import FILE_RULES
from module_harness.rules.module_rules import MODULE_RULES
from module_harness.rules.quote_rules import QUOTE_RULES
from module_harness.rules.rule import Rule
from module_harness.rules.settings_rules import SETTINGS_RULES
from module_harness.workspace.settings import Settings

_UNSORTED = FILE_RULES.rules | QUOTE_RULES.rules | MODULE_RULES.rules | SETTINGS_RULES.rules
_UNSORTED |= CHANGE_RULES.rules | CLAIM_RULES.rules
RULES = {name: _UNSORTED[name] for name in sorted(_UNSORTED)}


def rule_named(name: str) -> Rule:
    if name not in RULES:
        raise HarnessError(f"unknown rule `{name}`{did_you_mean(name, RULES)}")
    return RULES[name]


def severity_of(complaint: Complaint, path: str, settings: Settings) -> Severity:
    return settings.severity(complaint.rule, path) or complaint.severity or RULES[complaint.rule].severity


def enabled(complaints: list[Complaint], path: str, settings: Settings) -> list[Complaint]:
    if not settings.rule_names:
        return complaints
    rules = {complaint.rule for complaint in complaints}
    off = {rule for rule in rules if settings.severity(rule, path) == "off"}
    return [complaint for complaint in complaints if complaint.rule not in off]
