"""# Module: evals.states

Gives each eval the one state that every command shows.

## Spec
- `assess_eval(written, match)` joins an eval to its test, or to the reason why it has none.

## Agentic Contracts
- `assess_eval` reports a dead link even in an eval that needs no test.

## Evals
- each_eval_has_one_state: with and without a test, link, type or mark → the documented state
"""

from module_harness.model.block import Eval
from module_harness.model.digest import AssessedEval, EvalState, Match


def assess_eval(written: Eval, match: Match | None) -> AssessedEval:
    return AssessedEval(written, match, _state(written, match))


def _state(written: Eval, match: Match | None) -> EvalState:
    if match is not None:
        if match.test.skipped and not written.aspirational:
            return "skipped"
        return "covered"
    if written.link:
        return "dead-link"
    if written.aspirational:
        return "aspirational"
    if written.annotation:
        return "measured"
    return "untested"
