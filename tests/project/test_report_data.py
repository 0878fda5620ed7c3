from dataclasses import replace

from module_harness import Project


def test_report_data_agrees_with_check(drifted):
    drifted.write({"src/binary.py": b"\0", "src/notes.yaml": "a: 1\n"})
    project = Project()
    data, report = project.report_data(), project.check()
    assert data.report == report
    assert tuple(each for module in data.modules for each in module.findings) == report.findings
    assert [(each.file, each.lines, each.drift) for each in data.modules] == [
        ("src/binary.py", 0, None),
        ("src/core/bare.py", 12, None),
        ("src/core/true.py", 12, 0.0),
        ("src/store.py", 23, 0.5),
    ]
    assert [each.file for each in project.report_data(["src/core"]).modules] == ["src/core/bare.py", "src/core/true.py"]


def test_baseline_hides_findings_but_not_drift(drifted):
    before = Project().report_data().modules[-1]
    drifted.run("check", "--update-baseline")
    assert before.spec[1].stale == ("gone",)
    assert Project().report_data().modules[-1] == replace(before, findings=()) != before
