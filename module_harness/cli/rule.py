"""# Module: cli.rule

The `rule` command, which explains a finding.

## Spec
- `command` prints one rule's manual page, or a line for each rule.

## Agentic Contracts
- `command` shows each rule's default severity, since it reads no settings.

## Evals
- every_rule_has_a_manual_page: `rule NAME` → its text (test: test_every_rule_has_a_manual_page)
"""

from typing import Annotated

import typer

from module_harness.render.table import aligned
from module_harness.rules.catalog import RULES, rule_named


def command(
    name: Annotated[
        str | None,
        typer.Argument(metavar="[RULE]", help="A rule's name.", autocompletion=lambda: list(RULES)),
    ] = None,
) -> None:
    """Explain a rule, or list them all.

    \b
    Examples:
      module-harness rule
      module-harness rule stale-mention
    """
    if name:
        rule = rule_named(name)
        print(f"{rule.name} ({rule.severity} by default)\n\n{rule.manual}")
        return
    rows = [(rule.name, rule.severity, rule.manual.partition("\n")[0]) for rule in RULES.values()]
    print(*aligned(rows), sep="\n")
