"""# Module: trials.qualify.hashes

Binds labels, ratings and provenance to what they are about, so that a later change shows.

## Spec
- `value_hash(value)` is the SHA-256 of a JSON value with sorted keys, no spaces and unescaped UTF-8.
- `fingerprint(value)` is its short form, which binds a sheet's row to what the expert saw, and
  `FINGERPRINT` finds one in a file's bytes.
- `files_fingerprint(folder, names)` covers the names and contents of files.
- `answer_fingerprint(decision)` covers what a rating sheet shows of a decision.

## Agentic Contracts
- Subjects compute `value_hash` themselves, so its form is part of the provenance format.
- A `fingerprint` starts with `sha256:`, which keeps a spreadsheet from reading it as a number.
- `files_fingerprint` reads CRLF as LF, since git changes line ends between machines.

## Evals
- hash_is_the_documented_one: nested value with non-ASCII text → the hash of its documented bytes
- line_ends_do_not_stale_a_label: fixture saved again with CRLF → the same hash; other text → another
"""

import json
import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from module_harness.trials.qualify.records import Decision

FINGERPRINT = re.compile(rb"sha256:[0-9a-fA-F]{16}")

_FINGERPRINT_LENGTH = len("sha256:") + 16
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode


def value_hash(value: object) -> str:
    canonical = _canonical(value).encode(errors="replace")
    return f"sha256:{sha256(canonical).hexdigest()}"


def fingerprint(value: object) -> str:
    return value_hash(value)[:_FINGERPRINT_LENGTH]


def files_fingerprint(folder: Path, names: Iterable[str]) -> str:
    digests = {}
    for name in names:
        content = (folder / name).read_bytes().replace(b"\r\n", b"\n")
        digests[name] = sha256(content).hexdigest()
    return fingerprint(digests)


def answer_fingerprint(decision: Decision) -> str:
    return fingerprint([decision.route, decision.rationale, decision.citations])
