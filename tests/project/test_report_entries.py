from module_harness import Project
from module_harness.claims.ledger import Ledger
from tests.claims.samples import RAISES, edit
from tests.samples import module


def entries_of(file):
    (sheet,) = Project().report_data([file]).modules
    return [*sheet.spec, *sheet.contracts]


def test_entries_have_their_state_and_evidence(cited):
    edit(cited, "m.py", RAISES, f"{RAISES}\n- `save` closes nothing.")
    cited.run("confirm", "--new", "m.py")
    edit(cited, "m.py", "closes nothing.", "closes nothing.\n- Nothing is cached.")
    edit(cited, "limits.py", "8", "9")
    (sheet,) = [sheet for sheet in Project().report_data().modules if sheet.file == "m.py"]
    suspect, confirmed = sheet.spec
    assert [entry.state for entry in sheet.contracts] == ["confirmed", "inferred", "unreviewed"]
    assert (confirmed.state, confirmed.evidence) == ("confirmed", (("", "`save`"),))
    assert (suspect.state, suspect.evidence) == ("suspect", (("", "`_cut`"), ("", "`load`")))
    assert [change[:2] for change in suspect.changes] == [("limits.py", "`MOST`")]


def test_settled_files_are_not_judged(cited, monkeypatch):
    monkeypatch.delattr(Ledger, "judge")
    entries = entries_of("m.py")
    assert [entry.state for entry in entries] == ["confirmed"] * 3
    assert entries[0].evidence == (("", "`_cut`"), ("", "`load`"), ("limits.py", "`MOST`"))


def test_inferred_evidence_is_capped(workspace):
    constants = [f"_C{number}" for number in range(29)]
    code = "".join(f"{name} = 1\n" for name in constants) + f"def total():\n    return {' + '.join(constants)}\n"
    workspace.write({"a.py": module(["`total()` adds up."], code=code)})
    workspace.run("confirm", "--new", "a.py")
    (entry,) = entries_of("a.py")
    assert (entry.state, len(entry.evidence), entry.more_evidence) == ("inferred", 4, 26)
