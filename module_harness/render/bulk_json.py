"""# Module: render.bulk_json

Prints JSON for a whole project, where the standard library would be too slow.

## Spec
- `print_bulk_json(value)` prints the result of a scan, in the layout of `json.to_json`.

## Agentic Contracts
- `print_bulk_json` needs msgspec, which is slower to import than a one-file command can afford.
- `print_bulk_json` writes every field, so it is not for types with fields that are marked to be left out.

## Evals
- bulk_json_equals_plain_json: a coverage result → the same text
"""

import sys

import msgspec

from module_harness.render.json import to_json


def print_bulk_json(value: object) -> None:
    try:
        text = msgspec.json.format(msgspec.json.encode(value), indent=2)
    except UnicodeEncodeError:
        # A file name that is not UTF-8.
        text = to_json(value).encode(errors="replace")
    sys.stdout.flush()
    sys.stdout.buffer.writelines((text, b"\n"))
