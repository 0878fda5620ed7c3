from module_harness import Project
from module_harness.project.assess import assess_silently
from module_harness.project.reach import files_in_reach
from module_harness.project.since import open_change
from tests.samples import module, suite


def in_reach():
    with Project()._scan() as scan:
        (part,) = scan.parts(["."])
        return list(files_in_reach(open_change(scan, part, "HEAD"), assess_silently(part)))


def test_untouched_files_are_out_of_reach(project):
    project.write({"src/untested.py": module(evals=["never_had_a_test"]), "src/other.py": "ONE = 1\n"})
    project.commit()
    project.write({"src/other.py": "ONE = 2\n"})
    assert in_reach() == ["src/other.py"]
    project.write({"tests/test_a.py": suite("another_name")})
    assert in_reach() == ["src/a.py", "src/other.py", "tests/test_a.py"]
    project.write({"module-harness.toml": 'require = ["src"]'})
    assert "src/untested.py" in in_reach()
