"""# Module: trials.suite.rows

Reads and writes the `key=value` rows in which a case is graded.

## Spec
- `read_row(content, name)` gives the columns that a subject wrote in its result file, or a `Failure` when it has no
  grade or more than one.
- `format_row(result)` is the one line that stdout has for a case: `case=ID grade=G`, any reason, the subject's columns,
  and then the runner's.

## Agentic Contracts
- `format_row` writes no key twice: a subject's column that would contradict one of the runner's in that row gets the
  prefix `subject_`.
- `format_row` quotes a value with a space or a control character, so a subject cannot add a row.

## Evals
- result_files_as_subjects_write_them: BOM, CRLF, commas, quotes, a column a line → the same columns
- subject_cannot_forge_a_row: its own `case=` and a value with `case=` in it → one row, its columns kept
"""

import json
import re

from module_harness.trials.expect.expectations import Failure
from module_harness.trials.runner.run_folder import Result
from module_harness.trials.runner.steps import Reason

_COLUMN = re.compile(r"""(?<![^\s,;])([A-Za-z_][\w.-]*)=(?:"([^"\n]*)"|'([^'\n]*)'|((?:\[redacted |\S)*))""")
_PLAIN = re.compile(r"""[^\s"'\x00-\x1f\x7f-\x9f]*""")
_NEXT_COLUMN = re.compile(r"[,;](?=grade=)|(?<=grade=pass)[,;]|(?<=grade=fail)[,;]")


def read_row(content: bytes | None, name: str) -> dict[str, str] | Failure:
    if content is None:
        return Failure(Reason.MISSING_RESULT, f"{name} was not written")
    lines = content.decode("utf-8-sig", errors="replace").splitlines()
    text = "\n".join(line for line in lines if not line.lstrip().startswith("#"))
    text = _NEXT_COLUMN.sub(" ", text)
    pairs = []
    for key, in_double_quotes, in_single_quotes, bare in _COLUMN.findall(text):
        pairs.append((key, in_double_quotes or in_single_quotes or bare.rstrip(",;")))
    grades = [value for key, value in pairs if key == "grade"]
    if len(grades) > 1:
        return Failure(Reason.DUPLICATE_RESULT, f"{name} has {len(grades)} grades")
    if not any(grades):
        return Failure(Reason.MISSING_RESULT, f"{name} has no grade=")
    return dict(pairs)


def format_row(result: Result) -> str:
    first = {"case": result.id, "grade": result.grade}
    if result.reason:
        first["reason"] = result.reason
    last = {"wall_seconds": f"{result.seconds:.2f}"}
    if result.details["warnings"]:
        last["warnings"] = str(len(result.details["warnings"]))
    if result.details["workdir"]:
        last["workdir"] = result.details["workdir"]
    ours = first | last
    theirs = {}
    for key, value in result.details["columns"].items():
        if key not in ours:
            theirs[key] = value
        elif value != ours[key]:
            theirs[f"subject_{key}"] = value
    columns = first | theirs | last
    return " ".join(f"{key}={_spelt(value)}" for key, value in columns.items())


def _spelt(value: str) -> str:
    return value if _PLAIN.fullmatch(value) else json.dumps(value)
