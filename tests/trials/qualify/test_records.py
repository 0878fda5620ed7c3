import tomllib
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from module_harness.trials.qualify.records import StudyCase
from module_harness.trials.runner import versioned
from tests.trials.qualify.studies import contained, fill_in, read_lines


@contained
def test_stored_files_fit_their_schemas(workspace):
    workspace.run("qualify", "init")
    workspace.run("qualify", "run")
    fill_in(workspace, lambda row: {"route": "refund"})
    values = {
        "workflow": [tomllib.loads(workspace.read("workflow.toml"))],
        "case": read_lines(Path("cases.jsonl")),
        "record": read_lines(Path("recorded/decisions.jsonl")) + read_lines(Path("recorded/load.jsonl")),
        "provenance": read_lines(Path("recorded/provenance.jsonl")),
        "event": read_lines(Path("recorded/events.jsonl")),
        "stamp": read_lines(Path("recorded/stamp.json")),
        "verdict": [workspace.json("qualify", "score", "--json", status=1)],
    }
    schemas = workspace.json("schema")
    for name, stored in values.items():
        assert stored
        validator = jsonschema.Draft202012Validator(schemas[f"qualify-{name}"])
        assert [error.message for value in stored for error in validator.iter_errors(value)] == []


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("workflow.toml", "id =", "version = 2\nnovel = 1\nid ="),
        ("cases.jsonl", "{", '{"version": 2, "novel": 1, '),
        ("recorded/decisions.jsonl", "{", '{"version": 2, '),
        ("ratings.csv", "citations_verified\n", "version,citations_verified\n"),
    ],
)
def test_newer_formats_are_refused(refusal, name, old, new):
    assert "has version 2, and this release reads version 1: upgrade" in refusal(name, old, new)


JSON = st.recursive(
    st.booleans() | st.integers() | st.text(), lambda inner: st.dictionaries(st.text(), inner), max_leaves=4
)


@given(st.builds(StudyCase, id=st.text(), input=JSON, note=st.text(), provokes=st.tuples(st.text())))
def test_written_lines_read_back(tmp_path_factory, case):
    path = tmp_path_factory.mktemp("lines") / "cases.jsonl"
    path.write_bytes(versioned.to_lines([case]))
    assert [found for _, found in versioned.read_lines(StudyCase, path)] == [case]
