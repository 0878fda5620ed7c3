"""A small project whose entries rest on code in two files."""

from contextlib import contextmanager

from module_harness import Confirmation, Project
from module_harness.project.assess import assess_silently
from tests.samples import module

LIMIT = "`load(path)` returns at most 8 lines."
WRITES = "`save(path, text)` writes the text."
RAISES = "An empty path raises `KeyError`."
CODE = """from limits import MOST


def _cut(lines):
    return lines[:MOST]


def load(path):
    if not path:
        raise KeyError(path)
    return _cut(open(path).readlines())


def save(path, text):
    open(path, "w").write(text)
"""
FILES = {"m.py": module([LIMIT, WRITES], code=CODE, contracts=[RAISES]), "limits.py": "MOST = 8\n\n\nOTHER = 1\n"}
EVIDENCE = {LIMIT: ("m.py::load", "m.py::_cut", "limits.py:1"), WRITES: ("m.py::save",), RAISES: ("m.py::load",)}
RECORD = ".module-harness/record"


def cite_all(workspace):
    workspace.write(FILES)
    Project().confirm([Confirmation("m.py", text, places) for text, places in EVIDENCE.items()])
    return workspace


def edit(workspace, path, old, new):
    text = workspace.read(path)
    assert old in text
    workspace.write({path: text.replace(old, new)})


def in_doubt(**options):
    return {entry.text: entry.state for entry in Project().review(**options).entries}


def evidence_of(text):
    (entry,) = [entry for entry in Project().review(include_confirmed=True).entries if entry.text == text]
    return {f"{place.file}::{place.name}" for place in entry.evidence}


def record_of(workspace):
    cards = (workspace.root / RECORD).rglob("*.jsonl")
    return {card.relative_to(workspace.root / RECORD).as_posix(): card.read_bytes() for card in cards}


@contextmanager
def open_ledger():
    with Project()._scan() as scan:
        yield assess_silently(scan.parts(["."])[0]).ledger


def crowd(workspace, suffix):
    """More files than a small project has, where every file counts as a neighbour."""
    workspace.write({f"crowd/m{number}{suffix}": "" for number in range(301)})


def used_by(path, name):
    with open_ledger() as ledger:
        return {"::".join(unit.ref) for unit in ledger.resolver.used_by(ledger.codebase.file(path).units[name])}


RETRIES = "Uploads are retried 3 times, in `send`."
DOCS = "The manual is in `docs/`."
PAGE = f"# Notes\n\n- Keep answers short.\n- {RETRIES}\n- {DOCS}\n- Run `make test`, and never `flush`.\n"
UPLOADER = "TRIES = 3\n\n\ndef send(data):\n    return [data] * TRIES\n"


def track_page(workspace):
    workspace.write({"AGENTS.md": PAGE, "up.py": UPLOADER, "docs/use.txt": "Use it.\n"})
    Project().confirm(new=["AGENTS.md"])
    return workspace


def named_by(workspace, text, page="AGENTS.md"):
    """What a page of one passage rests on, or None if the passage is no entry."""
    workspace.write({page: f"{text}\n"})
    for entry in Project().review([page]).entries:
        return {f"{place.file}::{place.name}".removesuffix("::(exists)") for place in entry.evidence}
    return None


def findings(*paths, **options):
    return [(finding.rule, finding.file, finding.line) for finding in Project().check(paths, **options).findings]
