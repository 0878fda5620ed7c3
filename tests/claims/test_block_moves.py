import os

from tests.claims.samples import RAISES, edit, findings
from tests.samples import found, module


def test_block_that_is_reworded_as_it_moves_stays_tracked(cited):
    os.rename("m.py", "reader.py")
    for old, new in [("at most", "up to"), ("writes the", "writes all"), ("An empty", "A blank")]:
        edit(cited, "reader.py", old, new)
    assert [(rule, file) for rule, file, _ in findings()] == [("unreviewed-entry", "reader.py")] * 3


def test_deleted_block_does_not_track_another_file(cited):
    os.remove("m.py")
    cited.write({"other.py": module(["Does one thing.", "Does another."], contracts=[RAISES])})
    assert found(cited, status=0) == []
