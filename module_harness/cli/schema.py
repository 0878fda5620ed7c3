"""# Module: cli.schema

The `schema` command, which describes our files and output to other tools.

## Spec
- `command` prints the JSON Schema of one input or output, or of all of them by name.

## Agentic Contracts
- `command` makes each schema from a Python type, so none is kept by hand. That of the settings has the keys as written.

## Evals
- settings_schema_uses_the_keys_as_written: `also-public` → valid; a misspelt key → not
"""

from typing import Annotated

import typer

from module_harness.languages.tables import table_schema
from module_harness.model.drift import Drift
from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.model.harness import Harness, HarnessUpdate, Score
from module_harness.model.results import CheckReport, Comparison, Coverage, InventoryItem
from module_harness.model.review import Confirmation, Confirmed, Review
from module_harness.model.verification import Verification
from module_harness.render.json import to_json
from module_harness.render.languages import Support
from module_harness.trials.backtest.config import Config
from module_harness.trials.backtest.summary import BacktestReport
from module_harness.trials.qualify import records
from module_harness.trials.qualify.verdict import Qualification
from module_harness.trials.qualify.workflow import Workflow
from module_harness.trials.suite.model import Suite
from module_harness.validation import json_schema
from module_harness.workspace.settings import Settings

_SHAPES: dict[str, object] = {
    "parse": Harness,
    "format": HarnessUpdate,
    "inventory": list[InventoryItem],
    "diff": Drift,
    "diff-since": Comparison,
    "coverage": Coverage,
    "check": CheckReport,
    "review": Review,
    "confirm-input": list[Confirmation],
    "confirm": Confirmed,
    "verify": Verification,
    "score": Score,
    "score-file": list[Score],
    "settings": Settings,
    "languages": list[Support],
    "suite": Suite,
    "backtest-settings": Config,
    "backtest": BacktestReport,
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


def command(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help=f"One of {', '.join(_SHAPES)}.", show_default=False)
    ] = None,
) -> None:
    """Print the JSON Schema of an input or output. With no name, print all of them by name.

    \b
    Examples:
      module-harness schema format
      module-harness schema settings
    """
    if name is None:
        print(to_json({known: _schema(known) for known in _SHAPES}))
    elif name in _SHAPES:
        print(to_json(_schema(name)))
    else:
        raise HarnessError(f"there is no schema `{name}`{did_you_mean(name, _SHAPES)}")


def _schema(name: str) -> dict[str, object]:
    if name == "settings":
        return table_schema(Settings)
    return json_schema(_SHAPES[name])
