from unittest.mock import Mock

from module_harness import Project
from module_harness.claims import rewording
from module_harness.claims.entries import WrittenEntry
from module_harness.claims.record import RecordedEntry
from tests.claims.samples import CODE, LIMIT, RAISES, RETRIES, WRITES, edit, in_doubt, track_page
from tests.samples import module


def test_rewordings_are_paired_by_likeness(cited):
    spec = ["`save(path, text)` replaces the text.", "Nothing is cached.", "`load(path)` returns 8 lines at most."]
    cited.write({"m.py": module(spec, code=CODE, contracts=["Blank names fail."])})
    assert {entry.text: entry.was for entry in Project().review().entries} == {
        spec[0]: WRITES,
        spec[1]: None,
        spec[2]: LIMIT,
        "Blank names fail.": RAISES,
    }


def test_many_rewordings_take_few_comparisons(monkeypatch):
    numbers = range(3000)
    recorded = {f"old {number}": RecordedEntry("spec", f"`get_{number}` reads a row.", False, {}) for number in numbers}
    entries = [WrittenEntry(f"new {number}", "spec", f"`get_{number}` loads a row.", 1, 1) for number in numbers]
    likeness = Mock(wraps=rewording._likeness)
    monkeypatch.setattr(rewording, "_likeness", likeness)
    assert rewording.predecessors(entries, recorded) == {f"new {number}": f"old {number}" for number in numbers}
    assert likeness.call_count < 100 * len(entries)


def test_passage_that_grows_keeps_its_doubt(workspace):
    longer = "The network is flaky, so `send` makes up to 3 attempts at an upload before it gives up with an error."
    track_page(workspace)
    edit(workspace, "up.py", "TRIES = 3", "TRIES = 5")
    edit(workspace, "AGENTS.md", RETRIES, longer)
    Project().confirm(new=["."])
    assert in_doubt() == {longer: "suspect"}


def test_one_shared_word_is_no_rewording(workspace):
    track_page(workspace)
    edit(
        workspace, "AGENTS.md", "The manual is in `docs/`.", "Describe a pull request, and say which docs it outdates."
    )
    assert in_doubt() == {}
