from dataclasses import asdict

from module_harness import Project
from tests.claims.samples import edit
from tests.samples import module


def test_history_equals_a_checkout_of_each_commit(drifted):
    store = drifted.read("src/store.py")
    expected = []

    def commit(subject):
        drifted.commit(subject)
        expected.append((subject, asdict(Project(cache=False).check(["src"]).totals)))

    commit("start")
    drifted.write({"src/store.py": store.replace("gone()", "save()"), "tests/test_store.py": "def test_reads(): ...\n"})
    commit("mend")
    drifted.git("mv", "src/store.py", "src/shop.py")
    commit("rename")
    drifted.write({"README.md": "Outside the paths.\n"})
    drifted.commit("words")
    drifted.write({"src/store.py": store})
    drifted.git("rm", "-q", "src/core/true.py")
    commit("bring back")
    drifted.write({"src/store.py": "", "src/untracked.py": store})
    project = Project()
    index = (drifted.root / ".git/index").read_bytes()
    now = project.check()
    assert [(measured.subject, asdict(measured.totals)) for measured in project.history(9, ["src"])] == expected
    assert [measured.subject for measured in project.history(2)] == ["words", "bring back"]
    assert (project.check(), (drifted.root / ".git/index").read_bytes()) == (now, index)


def test_history_needs_commits(drifted):
    report = ("report", "--html", "r.html", "--history", 3)
    assert "not in a git repository" in drifted.run(*report, status=2).stderr
    drifted.git("init", "-q")
    assert "no commit yet" in drifted.run(*report, status=2).stderr
    assert not (drifted.root / "r.html").exists()


def test_history_counts_false_and_suspect_entries(cited):
    cited.write({"AGENTS.md": "`MOST` is eight.\n"})
    cited.run("confirm", "--new", "AGENTS.md")
    cited.commit()
    edit(cited, "limits.py", "8", "9")
    cited.commit()
    edit(cited, "m.py", "def save(", "def keep(")
    cited.commit()
    history = Project().history(3)
    assert [(commit.false_entries, commit.suspect_entries) for commit in history] == [(0, 0), (0, 2), (1, 2)]
    assert history[-1].totals == Project().check().totals


def test_history_and_sheets_agree_on_what_is_false(workspace):
    spec = ["`gone()` and `lost()` work.", "`here(a)` works.\n\n<!-- harness: excuse old: it was for plugins -->"]
    workspace.write({"a.py": module(spec, ["runs: a → b (test: test_none)"], "def here(a, b): ...\n")})
    workspace.commit()
    (sheet,) = Project().report_data().modules
    assert [entry.state for entry in (*sheet.spec, sheet.evals[0].entry)] == ["false"] * 4
    assert Project().history(1)[0].false_entries == 4
