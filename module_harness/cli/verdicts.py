"""# Module: cli.verdicts

Makes a verdict mean the same exit status in every command that gates.

## Spec
- `EXIT_CODES` gives the status for each verdict of `check`, `verify` and `qualify score`.

## Agentic Contracts
- In `EXIT_CODES` a lack of evidence is 3, so that a script can tell it from a pass and from a failure.

## Evals
- missing_evidence_is_never_a_pass: each file or row taken away → `incomplete`
  (test: test_missing_evidence_is_never_a_pass)
"""

from module_harness.model.errors import ExitCode

EXIT_CODES = {
    "pass": ExitCode.OK,
    "fail": ExitCode.FINDINGS,
    "incomplete": ExitCode.NOTHING_CHECKED,
    "nothing-checked": ExitCode.NOTHING_CHECKED,
}
