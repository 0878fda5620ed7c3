from tests.claims.samples import LIMIT, edit
from tests.samples import module


def test_review_text_is_enough_to_decide(cited):
    cited.write({"docs/a.txt": ""})
    cited.commit()
    edit(cited, "limits.py", "8", "2")
    assert cited.run("review", "..", cwd="docs").stdout.splitlines() == [
        "suspect ../m.py:5 (Spec)",
        f"  {LIMIT}",
        "",
        "  ../limits.py:1: `MOST` changed",
        "  │- MOST = 8",
        "  │+ MOST = 2",
        "",
        "  Also rests on _cut, load.",
        "",
        "1 entry: 1 suspect.",
        "Where an entry and its code disagree, correct one of them. Then vouch for each entry that you have read:",
        "  module-harness confirm ../m.py:5",
    ]


def test_review_keeps_text_as_text(workspace):
    workspace.write({"a.py": module(["`f()` is \x1b[31mred"], code="def f(): return '\x1b[2J'\n")})
    printed = workspace.run("review").stdout
    assert "[2J" in printed
    assert "\x1b" not in printed
