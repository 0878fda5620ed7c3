"""# Module: rules.rule

What a rule is: one function, which declares its own scope, severity and suggestion.

## Spec
- A `Scope` holds the rules that look at one kind of thing. `Scope.rule(severity, suggest, can_be_accepted)` adds a
  function as a `Rule`, and `Scope.apply(subject)` runs them all.
- A `Suggestion` adds a likely remedy to a complaint, with the help of a `Lookup` in the rest of the project.

## Agentic Contracts
- `Scope.rule` names a rule after its function, and takes the function's docstring as its manual page.

## Evals
- every_rule_has_a_manual_page: `rule NAME` → its text (test: test_every_rule_has_a_manual_page)
- no_other_file_names_a_rule: each rule's name → as a string in no code outside `rules/`
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from module_harness.model.digest import Complaint, Severity

if TYPE_CHECKING:
    from module_harness.evals.finder import TestFinder
    from module_harness.index.search import DefinitionSearch

Subject = TypeVar("Subject")
_Check = Callable[[Subject], Iterable[Complaint]]


class Lookup(NamedTuple):
    """The rest of the project. It is used only for findings that are shown."""

    tests: "TestFinder"
    definitions: "DefinitionSearch"
    prefix: str
    """What to put before a path, where this project lies inside the one that was asked about."""


Suggestion = Callable[[Lookup, str, Complaint], Complaint]


class Rule(NamedTuple):
    """All that is known of a rule, apart from its check."""

    name: str
    severity: Severity
    manual: str
    suggest: Suggestion | None
    can_be_accepted: bool
    """By the baseline."""


class Scope(Generic[Subject]):
    """The rules that are given the same thing to look at."""

    def __init__(self) -> None:
        self.rules: dict[str, Rule] = {}
        self._checks: list[tuple[str, _Check[Subject]]] = []

    def rule(
        self, severity: Severity, *, suggest: Suggestion | None = None, can_be_accepted: bool = True
    ) -> Callable[[_Check[Subject]], None]:
        def add(check: _Check[Subject]) -> None:
            name = check.__name__.lstrip("_").replace("_", "-")
            self.rules[name] = Rule(name, severity, _manual(check.__doc__ or ""), suggest, can_be_accepted)
            self._checks.append((name, check))

        return add

    def apply(self, subject: Subject) -> list[Complaint]:
        complaints = []
        for name, check in self._checks:
            for complaint in check(subject):
                line, about, message, remedy, _, severity, quotes, fix = complaint
                complaints.append(Complaint(line, about, message, remedy, name, severity, quotes, fix))
        return complaints


def _manual(docstring: str) -> str:
    # From Python 3.13 on, a docstring comes without its indentation.
    if docstring.endswith("\n    "):
        docstring = docstring.replace("\n    ", "\n")
    return docstring.strip()
