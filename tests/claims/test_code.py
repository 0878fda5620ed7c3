import os
import time

import pytest

from tests.claims.samples import WRITES, in_doubt
from tests.samples import found


@pytest.mark.parametrize("name", ["notes.txt", ".github/data", "logo.png"])
def test_any_file_is_evidence(cited, name):
    cited.write({name: b"\0a" if name.endswith("png") else b"a"})
    cited.run("confirm", "m.py:6", "--evidence", name)
    time.sleep(0.06)
    assert in_doubt() == {}
    cited.write({name: b"\0b" if name.endswith("png") else b"b"})
    assert in_doubt() == {WRITES: "suspect"}
    assert found(cited, name, "--allow-empty", status=1) == [("changed-symbol", "(file)")]


def test_evidence_is_not_read_through_a_link_that_leaves_the_project(cited):
    cited.write({"../secret.py": "MOST = 'hidden'\n"})
    os.remove("limits.py")
    os.symlink("../secret.py", "limits.py")
    printed = cited.run("review").stdout
    assert "`MOST` is gone" in printed
    assert "hidden" not in printed
