from module_harness import Confirmation, Project
from tests.claims.samples import RAISES, WRITES, edit, in_doubt


def test_entry_that_shares_the_changed_words_comes_first(cited):
    Project().confirm([Confirmation("m.py", WRITES, ("m.py::load",))])
    cited.commit()
    edit(cited, "m.py", "KeyError(path)", "ValueError(path)")
    assert len(in_doubt()) == 3
    assert next(iter(in_doubt())) == RAISES
