from dataclasses import replace
from xml.etree import ElementTree

from module_harness import Project
from module_harness.render.badges import gauges


def test_badges_show_the_three_metrics(drifted):
    drifted.run("report", "--badges", "badges")
    for name, figure in (("coverage", "67%"), ("drift", "33%"), ("completeness", "67%")):
        badge = ElementTree.parse(drifted.root / f"badges/{name}.svg")
        assert [node.text for node in badge.iterfind(".//{*}text")] == [f"harness {name}", figure]


def test_badge_never_rounds_to_perfect(drifted):
    totals = replace(Project().check().totals, evals=0, evals_covered=0, symbols=1000, unmentioned=1)
    found = gauges(replace(totals, modules=1000, modules_with_harness=999))
    assert [(gauge.text, gauge.grade) for gauge in found] == [
        ("not measured", "muted"),
        ("1%", "good"),
        ("99%", "good"),
    ]
