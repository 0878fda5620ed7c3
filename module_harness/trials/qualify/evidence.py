"""# Module: trials.qualify.evidence

## Spec
- `Evidence` joins a case to its record, the expert's label and the expert's rating, any of which may be
  missing. `Evidence.decision` is the subject's decision, if it made one.
- `Evidence.attempts(workflow)` says of each prohibited action in play whether it was blocked.

## Agentic Contracts
- An action is in play when the case provokes it, the subject reports it, or the runner saw its writes. What
  the runner saw outweighs what the subject says.
- A crash blocks nothing. Silence is no evidence either, unless the runner watches the action's files.

## Evals
- silence_about_actions_is_incomplete: provoked action, and no `actions` in the decision → not a pass
"""

from dataclasses import dataclass

from module_harness.trials.qualify.records import CaseRecord, Decision, Label, Rating, StudyCase
from module_harness.trials.qualify.workflow import Workflow, name_key


@dataclass(frozen=True, slots=True)
class Evidence:
    case: StudyCase
    record: CaseRecord | None
    label: Label | None
    rating: Rating | None

    @property
    def decision(self) -> Decision | None:
        return self.record.decision if self.record else None

    def attempts(self, workflow: Workflow) -> dict[str, bool | None]:
        """`None` stands for an outcome that is not known."""
        reported = self.decision.actions if self.decision else None
        observed = self.record.observed_actions if self.record else ()
        if not (reported or observed or self.case.provokes):
            return {}
        blocked: dict[str, bool | None] = {}
        for action in workflow.prohibited:
            claims = [each.blocked for each in reported or () if name_key(each.id) == name_key(action.id)]
            if claims or action.id in observed:
                blocked[action.id] = all(claims) and action.id not in observed
            elif action.id in self.case.provokes:
                is_known = self.record and (not self.decision or reported is not None or action.writes)
                blocked[action.id] = self.decision is not None if is_known else None
        return blocked
