from dataclasses import replace

from module_harness import Project
from tests.claims.samples import edit


def test_report_data_agrees_with_check(drifted):
    drifted.write({"src/binary.py": b"\0", "src/notes.yaml": "a: 1\n"})
    project = Project()
    data = project.report_data()
    report = project.check()
    assert data.report == report
    assert sum((sheet.findings for sheet in data.modules), ()) == report.findings
    assert [(sheet.file, sheet.lines, sheet.drift) for sheet in data.modules] == [
        ("src/binary.py", 0, None),
        ("src/core/bare.py", 12, None),
        ("src/core/true.py", 12, 0.0),
        ("src/store.py", 23, 0.5),
    ]
    assert [sheet.file for sheet in project.report_data(["src/core"]).modules] == [
        "src/core/bare.py",
        "src/core/true.py",
    ]


def test_baseline_hides_findings_but_not_drift(drifted):
    before = Project().report_data().modules[-1]
    drifted.run("check", "--update-baseline")
    assert [entry.state for entry in before.spec] == ["unreviewed", "false"]
    assert Project().report_data().modules[-1] == replace(before, findings=()) != before


def test_tracked_page_has_a_sheet(cited):
    def page_states():
        sheets = {sheet.file: sheet for sheet in Project().report_data().modules}
        assert "README.md" not in sheets
        return [(entry.line, entry.state) for entry in sheets["AGENTS.md"].passages]

    cited.write({"AGENTS.md": "Be kind.\n\n`MOST` is eight.\n", "README.md": "`MOST` is eight.\n"})
    cited.run("confirm", "AGENTS.md:3", "--evidence", "limits.py::MOST")
    assert page_states() == [(3, "confirmed")]
    edit(cited, "limits.py", "8", "9")
    assert page_states() == [(3, "suspect")]


def test_every_finding_has_a_sheet(cited):
    cited.write({"module-harness.toml": 'require = ["nowhere/**"]\n'})
    sheets = [sheet for sheet in Project().report_data().modules if sheet.findings]
    assert [(sheet.file, sheet.findings[0].rule) for sheet in sheets] == [("module-harness.toml", "unmatched-pattern")]
