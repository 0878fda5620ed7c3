from tests.claims.samples import edit, in_doubt
from tests.samples import module


def test_module_imported_from_another_place_reaches_far_entries(workspace):
    entry = "`most()` is 8, and so is `size()`."
    workspace.write(
        {
            "app/m.py": module([entry], code="from lib.middle import most\ndef size(): return most()\n"),
            "lib/middle.py": "import limits\ndef most(): return limits.MOST\n",
            "limits.py": "MOST = 8\n",
            "others.py": "MOST = 9\n",
        }
    )
    workspace.commit()
    edit(workspace, "lib/middle.py", "import limits", "import others as limits")
    assert in_doubt(since="HEAD") == {entry: "suspect"}
