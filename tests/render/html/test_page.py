from dataclasses import replace
from itertools import combinations
from xml.sax.saxutils import quoteattr

import pytest
from selenium.webdriver import Keys

from module_harness import Project
from module_harness.render.html.page import render_page
from module_harness.render.html.report import render_report
from tests.claims.samples import edit
from tests.samples import module, suite

ROWS = "#modules tbody th span:last-child"
MARKUP = "</script><img src=x onerror=alert(1)><b>&amp;<!--"


def junit(**messages):
    """A report in which each test with a message has failed."""
    cases = ""
    for name, message in messages.items():
        failure = f"<failure message={quoteattr(message)}/>" if message else ""
        cases += f'<testcase classname="tests.test_store" name="{name}">{failure}</testcase>'
    return f"<testsuite>{cases}</testsuite>"


def test_page_takes_the_files_beside_its_template(workspace, page):
    workspace.write(
        {
            "own.html": '{% extends "base.html" %}{% block title %}{{ title }}{% endblock %}',
            "own.css": "h1 { color: rgb(1, 2, 3); }",
            "own-part.js": 'document.querySelector("main").append("ran →");',
        }
    )
    workspace.write({"out.html": render_page(workspace.root / "own.html", title=MARKUP)})
    page.open(workspace.root / "out.html")
    assert page.texts("h1, main") == [MARKUP, "ran →"]
    assert page.find("h1").value_of_css_property("color") == "rgba(1, 2, 3, 1)"


def test_page_values_stay_text(drifted, page, report):
    name = '<img src=x>"#%?.py'
    drifted.write({name: drifted.read("src/store.py").replace("Never writes.", f"{MARKUP} `{MARKUP}`")})
    drifted.write({"ran.xml": junit(test_fails=MARKUP)})
    drifted.commit(MARKUP)
    report("--history", 1, "--junit", "ran.xml")
    assert page.texts("#history tbody th")[0].startswith(MARKUP)
    assert f"test_fails: {MARKUP}" in page.texts("#failures pre")
    page.find("#query").send_keys("img")
    page.find(ROWS).click()
    page.browser.refresh()
    assert page.texts("#sheet h2") == [name]
    assert f"{MARKUP} {MARKUP}" in page.texts(".claim")
    assert page.texts("img, #sheet b, #history b, #failures b") == []


def test_sheet_shows_the_block_beside_its_symbols(drifted, page, report):
    report()
    assert page.texts(".figure") == ["67%", "33%", "67%", "3"]
    assert page.texts("#sheet h2, .prose") == ["src/store.py", "Keeps things in one file."]
    assert page.texts(".symbols li") == ["23 save not in Spec", "20 load in Spec"]
    assert page.texts(".entries li")[3::2] == [
        "○ reads a file → its items has a test Unreviewed · line 14 test_reads in tests/test_store.py:1",
        "∅ untested anything → nothing no test Untested · line 16",
    ]
    page.tile("src/core/bare.py").click()
    assert "This file has no harness" in page.find("#sheet").text


def test_sheet_shows_each_state_with_its_evidence(cited, page, report):
    edit(cited, "limits.py", "8", "9")
    edit(cited, "m.py", "def save(path, text)", "def save(path, text, mode)")
    report()
    assert page.texts("#trust h2, .states a") == [
        "1 of 3 entries can be trusted on cited evidence",
        "✕ 1 False",
        "? 1 Suspect",
        "✓ 1 Confirmed",
    ]
    suspect, false, confirmed = page.texts(".reasons")
    assert suspect == "Suspect · line 5 MOST in limits.py changed. Cited, and unchanged: _cut, load"
    assert false.startswith("False · line 6 ")
    assert "mode" in false
    assert confirmed == "Confirmed · line 9 Cited: load"
    page.find(".reasons a").click()
    assert page.texts("#sheet h2") == ["limits.py"]
    assert page.texts(".findings p")[0] == "MOST changed, and 1 entry rests on it: m.py:5"


def test_tracked_page_is_on_the_map(cited, page, report):
    cited.write({"AGENTS.md": "`MOST` is eight.\n", "src/long.py": "x = 1\n" * 5000})
    cited.run("confirm", "--new", "AGENTS.md")
    edit(cited, "limits.py", "8", "9")
    report()
    tile = page.tile("AGENTS.md")
    assert "is-suspect" in tile.get_attribute("class")
    assert min(tile.size.values()) >= 17
    tile.click()
    assert page.texts(".entries li") == ["? MOST is eight. Suspect · line 1 MOST in limits.py changed."]


def test_remedies_are_not_folded(workspace, page, report):
    workspace.write({"a.py": module(code="".join(f"def new{number}(): ...\n" for number in range(5)))})
    report()
    remedies = page.browser.find_elements("css selector", ".findings .muted")
    assert [remedy.text for remedy in remedies] == [
        f"add a Spec entry for new{number}, or make it private" for number in range(5)
    ]


def test_table_sorts_and_filters(drifted, page, report):
    report()
    assert page.texts("#modules tbody tr") == [
        "✕ store.py False 50% 2/3 3",
        "○ core/ true.py Unreviewed 0% – –",
        "core/ bare.py No harness – – –",
    ]
    for expected in (["store.py", "true.py", "bare.py"], ["true.py", "store.py", "bare.py"]):
        page.find("[data-sort=drift]").click()
        assert page.texts(ROWS) == expected
    assert page.find("[data-sort=drift]").get_attribute("aria-sort") == "ascending"
    for typed, expected in (("CORE py", 2), ("save", 1), ("stale-mention", 1), ("nothing", 0), ("", 3)):
        page.find("#query").send_keys(Keys.BACKSPACE * 15, typed)
        assert len(page.texts(ROWS)) == expected
    page.find("option[value=bare]").click()
    assert page.texts(f"{ROWS}, #range") == ["bare.py", "1–1 of 1 module"]


def test_map_shows_size_and_state(drifted, page, report):
    drifted.write({f"src/more{size}.py": "x = 1\n" * size for size in (5, 9, 46, 70)})
    report()
    boxes = [tile.rect for tile in page.browser.find_elements("css selector", "#map .tile")]
    assert len(boxes) == 7
    for a, b in combinations(boxes, 2):
        overlaps_across = a["x"] < b["x"] + b["width"] and b["x"] < a["x"] + a["width"]
        overlaps_down = a["y"] < b["y"] + b["height"] and b["y"] < a["y"] + a["height"]
        assert not (overlaps_across and overlaps_down)
    small = page.tile("src/store.py").rect
    large = page.tile("src/more46.py").rect
    assert large["width"] * large["height"] / (small["width"] * small["height"]) == pytest.approx(2, rel=0.05)
    colours = [page.tile(f"src/{name}.py").get_attribute("class") for name in ("store", "core/true", "core/bare")]
    assert colours == ["tile is-false flagged chosen", "tile is-unreviewed", "tile is-bare"]
    assert page.texts(".is-false b, .is-unreviewed b") == ["○ 1", "✕ 1"]
    page.tile("src/core/").click()
    assert page.texts(f"#trail button, {ROWS}") == ["project/src", "core", "true.py", "bare.py"]
    page.tile("src/core/bare.py").click()
    assert page.texts("#sheet h2") == ["src/core/bare.py"]


def test_theme_follows_the_system_and_the_button(drifted, page, report):
    def is_dark():
        return int(page.find("body").value_of_css_property("background-color").split(",")[1]) < 128

    report()
    for scheme in ("dark", "light"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        page.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        assert is_dark() is (scheme == "dark")
    page.find("#theme").click()
    assert (is_dark(), page.find("#theme").text) == (True, "Light theme")


def described(names, defined):
    return module([f"`{name}()` works." for name in names], code="".join(f"def {name}(): ...\n" for name in defined))


def test_small_rise_in_drift_stands_out(workspace, page, report):
    names = [f"f{number}" for number in range(920)]
    for subject, missing in (("start", 2), ("culprit", 6)):
        workspace.write({"a.py": described(names[missing:], names)})
        workspace.commit(subject)
    report("--history", 5)
    assert page.texts("#drift .figure") == ["0.65%"]
    assert page.texts("#history [data-label=Unmentioned]") == ["+4 6 0.65% of 920", "2 0.22% of 920"]
    assert page.texts("#history [data-label=Unmentioned] .bad") == ["+4"]
    marks = page.browser.find_elements("css selector", "#trend-unmentioned circle")
    assert [mark.get_dom_attribute("cy") for mark in marks] == ["66.67%", "0.0%"]


def test_deleted_functions_look_bad(workspace, page, report):
    names = ["one", "two", "three", "four"]
    for defined in (names, names[:1]):
        workspace.write({"a.py": described(names, defined)})
        workspace.commit()
    report("--history", 2)
    assert page.texts(".tile.is-false b") == ["✕ 3"]
    assert page.texts("#history [data-label=False]") == ["+3 3 75% of 4", "0"]


def test_failed_evals_are_listed_with_their_messages(workspace, page, report):
    workspace.write(
        {
            "store.py": module(evals=["reads: a → b", "fails: c → d"]),
            "other.py": described(["gone"], []),
            "tests/test_store.py": suite("reads", "fails"),
            "ran.xml": junit(**{"test_reads": "", "test_fails[empty]": "1 != 2"}),
            "none.xml": junit(),
        }
    )
    report("--junit", "ran.xml")
    assert page.texts("#failures") == ["1 eval failed fails in store.py test_fails[empty]: 1 != 2"]
    assert "is-failed" in page.tile("store.py").get_attribute("class")
    page.find("#failures a").click()
    assert page.texts(".claim .pill, #sheet pre") == ["passed", "failed", "test_fails[empty]: 1 != 2"]
    page.find("#results a").click()
    assert page.texts(ROWS) == ["store.py"]
    report("store.py", "--junit", "ran.xml")
    assert page.texts("#findings .muted") == ["From check, which runs no tests"]
    report("--junit", "none.xml")
    assert "The test results are incomplete The reports hold no test cases." in page.texts(".notice")


def test_project_with_no_blocks_says_what_to_do(workspace, page, report):
    workspace.write({"a.py": "def one(): ...\n"})
    report()
    assert page.texts(".notice h2, .notice code")[:2] == ["No module has a harness yet", "module-harness scaffold FILE"]
    workspace.write({"a.py": described(["one"], ["one"])})
    report()
    assert page.texts(".notice h2, .notice code")[:2] == ["No entry is on record yet", "module-harness review"]


def test_report_fits_a_phone(workspace, page, report):
    name = "a_long_name_of_a_scenario_that_somebody_took_care_over"
    workspace.write({"store.py": module(evals=[f"{name}: a → b"]), "tests/test_store.py": suite(name)})
    workspace.write({"ran.xml": junit(**{f"test_{name}": "x" * 200})})
    workspace.commit("A long subject " * 9)
    page.resize(390, 800)
    report("--history", 1, "--junit", "ran.xml")
    assert page.beyond_the_edge() == []
    assert page.find(".basis code").size["width"] > 200


def test_empty_report_says_so(drifted, page, report):
    drifted.write({"docs/notes.txt": ""})
    report("docs", status=3)
    assert page.texts(".notice h2, .figure") == ["Nothing was checked", *["not measured"] * 3, "0"]


@pytest.mark.parametrize("folders", [1, 500])
def test_ten_thousand_modules_draw_few_rows(drifted, page, folders):
    survey = Project().report_data()
    names = sorted(f"part{number % folders}/module{number:04}.py" for number in range(10_000))
    modules = tuple(replace(survey.modules[at % 3], file=name) for at, name in enumerate(names))
    drifted.write({"r.html": render_report(replace(survey, modules=modules))})
    page.open(drifted.root / "r.html")
    assert 400 < page.browser.execute_script("return document.querySelectorAll('.tile').length") < 4000
    page.find("#next").click()
    assert (len(page.texts(ROWS)), page.texts("#range")) == (20, ["21–40 of 10,000 modules"])
    page.find("#query").send_keys("9876")
    page.find(ROWS).click()
    assert page.texts("#sheet h2") == [f"part{9876 % folders}/module9876.py"]
