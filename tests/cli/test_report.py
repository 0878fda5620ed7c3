def test_report_refuses_what_it_cannot_do(drifted):
    assert "`--badges DIR`" in drifted.run("report", status=2).stderr
    assert "`--html FILE`" in drifted.run("report", "--badges", "b", "--history", 3, status=2).stderr
    assert "src: Is a directory" in drifted.run("report", "--html", "src", status=2).stderr
