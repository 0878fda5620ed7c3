import os

import pytest

from module_harness import HarnessError, Project
from tests.claims.samples import LIMIT, edit


def test_claims_on_a_file_name_their_definitions(cited):
    (claim,) = Project().claims_on("limits.py")
    assert (claim.file, claim.line, claim.text, claim.state) == ("m.py", 5, LIMIT, "confirmed")
    assert [(place.name, place.spans) for place in claim.definitions] == [("MOST", ((1, 1),))]
    assert len(Project().claims_on("m.py")) == 3


def test_claims_follow_unsaved_text(cited):
    (claim,) = Project().claims_on("limits.py", unsaved={"limits.py": b"\n\nMOST = 9\n"})
    assert (claim.state, claim.definitions[0].line) == ("suspect", 3)


def test_reworded_claim_still_rests_on_its_evidence(cited):
    edit(cited, "m.py", "at most 8 lines", "at most eight lines")
    (claim,) = Project().claims_on("limits.py")
    assert claim.state == "unreviewed"


def test_claim_is_found_after_its_header_moved(cited):
    os.rename("m.py", "moved.py")
    assert [claim.file for claim in Project().claims_on("limits.py")] == ["moved.py"]


def test_entries_of_an_excluded_file_are_no_claims(cited):
    cited.write({"module-harness.toml": 'exclude = ["m.py"]'})
    assert Project().claims_on("limits.py") == []


def test_link_has_the_claims_of_its_target(cited):
    os.symlink("limits.py", "link.py")
    assert [claim.text for claim in Project().claims_on("link.py")] == [LIMIT]


def test_folder_is_refused(cited):
    cited.write({"inner/module-harness.toml": ""})
    with pytest.raises(HarnessError, match="is a folder"):
        Project().claims_on(".")


def test_claims_follow_a_renamed_file(cited):
    (cited.root / "limits.py").rename(cited.root / "bounds.py")
    edit(cited, "m.py", "from limits", "from bounds")
    assert [(claim.text, claim.state) for claim in Project().claims_on("bounds.py")] == [(LIMIT, "confirmed")]
    assert f"{LIMIT} (m.py:5, on `MOST`)" in cited.run("context", "bounds.py").stdout
