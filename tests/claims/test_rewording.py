from module_harness import Project
from tests.claims.samples import CODE, LIMIT, RAISES, WRITES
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
