"""# Module: analysis.file_drift

Turns one file's comparison into the answer of `diff`.

## Spec
- `drift_of(path, names)` is one file's symbols, stale names, tests and drift.

## Agentic Contracts
- `drift_of` answers for a file with no block too, with an empty module name.

## Evals
- outputs_fit_their_schemas: `diff --json` → valid (test: test_outputs_fit_their_schemas)
"""

from module_harness.analysis.drift import NameComparison
from module_harness.model.drift import Drift, Located, SymbolStatus


def drift_of(path: str, names: NameComparison) -> Drift:
    block = names.facts.block
    symbols = []
    for symbol in names.public or ():
        is_mentioned = symbol.name in names.mentioned
        symbols.append(SymbolStatus(symbol.name, symbol.kind, symbol.line, is_mentioned, symbol.name in names.excused))
    return Drift(
        file=path,
        module=block.module if block else "",
        symbols=tuple(symbols),
        stale=tuple(Located(stale.subject, stale.line) for stale in names.stale),
        tests=tuple(Located(test.name, test.line) for test in names.facts.tests),
        drift_score=names.drift_score,
    )
