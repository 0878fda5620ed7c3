from dataclasses import replace
from itertools import combinations

import pytest
from selenium.webdriver import Keys

from module_harness import Project
from module_harness.render.html.page import render_page
from module_harness.render.html.report import render_report

ROWS = "#modules tbody th"
MARKUP = "</script><img src=x onerror=alert(1)><b>&amp;<!--"


@pytest.fixture
def report(drifted, page):
    def opened(*options, status=0):
        drifted.run("report", "--html", "r.html", *options, status=status)
        page.open(drifted.root / "r.html")

    return opened


def tile(page, path):
    return page.find(f'#map [aria-label^="{path} "]')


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
    name = '<img src=x>"#%.py'
    drifted.write({name: drifted.read("src/store.py").replace("Never writes.", f"{MARKUP} `{MARKUP}`")})
    drifted.commit(MARKUP)
    report("--history", 1)
    page.find("#history summary").click()
    assert MARKUP in page.texts("#history td")
    assert f"{MARKUP} {MARKUP}" in page.texts(".entries li")
    assert page.texts("img, b") == []
    page.find(ROWS).click()
    page.browser.refresh()
    assert page.texts("#sheet h2") == [name]


def test_sheet_shows_the_block_beside_its_evidence(page, report):
    report()
    assert page.texts(".figure") == ["67%", "33%", "67%", "3"]
    assert page.texts("#sheet h2, .prose") == ["src/store.py", "Keeps things in one file."]
    assert page.texts(".entries li") == ["load() reads the store.", "gone() was removed.stale: gone", "Never writes."]
    assert page.texts(".symbols li") == ["23 save not in Spec", "20 load in Spec"]
    assert page.texts(".evals tr")[::2] == [
        "reads a file → its items test_reads tests/test_store.py:1 has a test",
        "untested anything → nothing no test",
    ]
    assert "23 public function save is not mentioned in the Spec" in page.texts(".findings li")[-1]
    page.open(page.path, "#src/core/bare.py")
    assert "This file has no harness" in page.find("#sheet").text


def test_table_sorts_and_filters(page, report):
    report()
    assert page.texts("#modules tbody tr") == ["store.py 50% 2/3 3", "core/ true.py 0% – –", "core/ bare.py – – –"]
    for expected in (["store.py", "core/ true.py", "core/ bare.py"], ["core/ true.py", "store.py", "core/ bare.py"]):
        page.find("[data-sort=drift]").click()
        assert page.texts(ROWS) == expected
    assert page.find("[data-sort=drift]").get_attribute("aria-sort") == "ascending"
    for typed, expected in (("CORE py", 2), ("save", 1), ("stale-mention", 1), ("nothing", 0), ("", 3)):
        page.find("#query").send_keys(Keys.BACKSPACE * 15, typed)
        assert len(page.texts(ROWS)) == expected
    page.find("option[value=bare]").click()
    assert page.texts(f"{ROWS}, #range") == ["core/ bare.py", "1–1 of 1 module"]


def test_map_shows_size_and_drift(drifted, page, report):
    drifted.write({f"src/more{size}.py": "x = 1\n" * size for size in (5, 9, 46, 70)})
    report()
    tiles = [each.rect for each in page.browser.find_elements("css selector", "#map .tile")]
    assert len(tiles) == 7
    for a, b in combinations(tiles, 2):
        overlaps = [
            a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in (("x", "width"), ("y", "height"))
        ]
        assert not all(overlaps)
    small, large = (tile(page, path).rect for path in ("src/store.py", "src/more46.py"))
    assert large["width"] * large["height"] / (small["width"] * small["height"]) == pytest.approx(2, rel=0.05)
    colours = [tile(page, f"src/{name}.py").get_attribute("class") for name in ("store", "core/true", "core/bare")]
    assert colours == ["tile drift-mid flagged chosen", "tile drift-true", "tile drift-bare"]
    tile(page, "src/core/").click()
    assert page.texts(f"#trail button, {ROWS}") == ["project/src", "core", "true.py", "bare.py"]
    tile(page, "src/core/true.py").click()
    assert page.texts("#sheet h2") == ["src/core/true.py"]


def test_keyboard_reaches_everything(page, report):
    report()
    assert page.press(Keys.TAB * 3).accessible_name.startswith("src/core/ · 2 modules, 1 with a harness · 0% drift")
    assert page.press(Keys.RIGHT).accessible_name == page.texts("#readout")[0]
    assert "true.py" in page.press(Keys.LEFT, Keys.ENTER, Keys.RIGHT, Keys.ENTER).accessible_name
    assert page.texts(f"#sheet h2, {ROWS}") == ["true.py", "bare.py", "src/core/true.py"]
    page.press(Keys.ESCAPE, "/", "core")
    assert page.press(Keys.TAB * 6, Keys.DOWN).get_attribute("title") == "src/core/bare.py"
    assert page.texts("#sheet h2") == ["src/core/bare.py"]
    assert page.press(Keys.TAB).get_attribute("id") == "sheet"


def test_theme_follows_the_system_and_the_button(page, report):
    def is_dark():
        return int(page.find("body").value_of_css_property("background-color").split(",")[1]) < 128

    report()
    for scheme in ("dark", "light"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        page.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        assert is_dark() is (scheme == "dark")
    page.find("#theme").click()
    assert (is_dark(), page.find("#theme").text) == (True, "Light theme")


def test_history_is_plotted_in_order(drifted, page, report):
    store = drifted.read("src/store.py")
    for subject, text in (
        ("one", ""),
        ("two", store),
        ("three", store.replace("- untested: anything → nothing\n", "")),
    ):
        drifted.write({"src/store.py": text})
        drifted.commit(subject)
    report("--history", 5)
    marks = page.browser.find_elements("css selector", "#coverage circle")
    assert [(each.get_dom_attribute("cx"), each.get_dom_attribute("cy")) for each in marks] == [
        ("50.0%", "33.33%"),
        ("100.0%", "0.0%"),
    ]
    page.find("#history summary").click()
    rows = [row.split(maxsplit=2)[2] for row in page.texts("#history tbody tr")]
    assert rows == ["three 100% 33% 67%", "two 67% 33% 67%", "one – 0% 50%"]


def test_verify_results_are_shown(drifted, page, report):
    case = '<testcase classname="tests.test_store" name="{}">{}</testcase>'.format
    cases = case("test_reads", "") + case("test_fails[empty]", "<failure/>")
    drifted.write({"ran.xml": f"<testsuite>{cases}</testsuite>", "none.xml": "<testsuite/>"})
    report("--junit", "ran.xml")
    assert page.texts("#results") == ["Evals that passed 1 of 3 evals; 1 failed with no test 1"]
    assert page.texts(".evals .pill, .evals p.bad") == ["passed", "test_fails[empty]", "failed", "no test"]
    page.find("option[value=failed]").click()
    assert page.texts(ROWS) == ["store.py"]
    report("--junit", "none.xml")
    assert page.texts(".notice") == ["The test results are incomplete The reports hold no test cases."]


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
