import re


def test_report_is_offline_and_repeatable(drifted):
    for name in ("a.html", "out/b.html"):
        assert drifted.run("report", "--html", name).stdout == f"Wrote {name}\n"
    html = drifted.read("a.html")
    assert html == drifted.read("out/b.html")
    assert not re.search(r"https?:|src=|@import|url\(", html)
    assert str(drifted.root) not in html
