import json
import os
import random

import pytest

from module_harness import Project
from tests.claims.samples import LIMIT, RECORD, edit

EDITS = [
    ("limits.py", "MOST = 8", "MOST = 9"),
    ("limits.py", "OTHER = 1", "OTHER = 2"),
    ("m.py", "lines[:MOST]", "lines[: MOST + 1]"),
    ("m.py", "def save(path, text)", "def save(path, text='')"),
    ("m.py", "    if not path:", "    # An empty one too.\n    if not path:"),
    ("m.py", "raise KeyError(path)", "raise KeyError(path, 1)"),
    ("m.py", "writes the text", "writes all of the text"),
    ("m.py", "def _cut(lines)", "def _cut(lines: list)"),
]


@pytest.mark.parametrize("seed", range(6))
def test_edit_gets_the_findings_of_check(cited, seed):
    compared = 0
    for path, old, new in random.Random(seed).sample(EDITS, 6):
        edit(cited, path, old, new)
        findings = [finding for finding in Project().check().findings if finding.entries and finding.file == path]
        expected = {(finding.line, finding.message, finding.entries[0].against) for finding in findings}
        verdicts = Project().check_evidence(path)
        assert {(found.line, found.message, found.quotes[0].against) for _, found in verdicts} == expected
        compared += len(expected)
    assert compared


def test_moved_definition_is_no_news(cited):
    cited.write({"limits.py": "from sizes import MOST\n\nOTHER = 1\n", "sizes.py": "MOST = 8\n"})
    assert Project().check_evidence("limits.py") is None
    assert cited.run("hook", stdin=json.dumps({"tool_input": {"file_path": "limits.py"}})).stdout == ""


def test_other_cards_are_not_read(cited):
    cited.write({f"{RECORD}/other.py.jsonl": "damaged"})
    edit(cited, "limits.py", "MOST = 8", "MOST = 9")
    assert len(Project().check_evidence("limits.py")) == 1


def test_rule_that_is_off_gives_no_verdict(cited):
    cited.write({"module-harness.toml": '[rules]\nchanged-symbol = "off"\n'})
    edit(cited, "limits.py", "MOST = 8", "MOST = 9")
    assert Project().check_evidence("limits.py") == []


def test_entry_whose_file_moved_is_still_quoted(cited):
    os.rename("m.py", "moved.py")
    edit(cited, "limits.py", "MOST = 8", "MOST = 9")
    assert LIMIT in cited.run("hook", stdin=json.dumps({"tool_input": {"file_path": "limits.py"}})).stdout
