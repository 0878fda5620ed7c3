from module_harness import Project
from tests.quoting import write

BASE = "class B:\n    def walk(self): ...\n"


def test_remembered_result_follows_the_other_file(tmp_path):
    folder = tmp_path / "project"
    folder.mkdir()
    write(folder, {"a.py": "from b import B\nclass A(B): ...\n", "b.py": BASE}, ["`A.walk()` walks."])
    subjects = []
    for base in (BASE, BASE, "class B: ...\n", "class B: ...\n", BASE):
        (folder / "b.py").write_text(base)
        findings = Project(folder, cache=tmp_path / "cache").check([folder / "a.py"]).findings
        subjects.append([finding.subject for finding in findings])
    assert subjects == [[], [], ["A.walk"], ["A.walk"], []]


def test_diff_shows_a_member_that_a_base_lost(workspace):
    files = {"a.py": "from b import B\nclass A(B): ...\n", "b.py": "class B: ...\n"}
    write(workspace.root, files, ["`A.walk()` walks."])
    assert [stale["name"] for stale in workspace.json("diff", "a.py", "--json")["stale"]] == ["A.walk"]
