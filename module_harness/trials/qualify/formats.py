"""# Module: trials.qualify.formats

## Spec
- `SCHEMAS` names each format that `qualify` reads or writes, for the `schema` command.

## Agentic Contracts
- A format with a file of its own has a `version`.

## Evals
- stored_files_fit_their_schemas: each file → valid (test: test_stored_files_fit_their_schemas)
"""

from module_harness.trials.qualify import records
from module_harness.trials.qualify.verdict import Qualification
from module_harness.trials.qualify.workflow import Workflow

SCHEMAS: dict[str, type] = {
    "qualify-workflow": Workflow,
    "qualify-case": records.StudyCase,
    "qualify-decision": records.Decision,
    "qualify-record": records.CaseRecord,
    "qualify-stamp": records.RunStamp,
    "qualify-provenance": records.Provenance,
    "qualify-event": records.ReviewEvent,
    "qualify-label": records.Label,
    "qualify-rating": records.Rating,
    "qualify-production": records.ProductionRecord,
    "qualify-verdict": Qualification,
}
