from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

ROWS = "#modules tbody th span:last-child"


def view_of(page):
    query = page.find("#query").get_attribute("value")
    return page.texts("#trail button")[-1], query, page.texts(ROWS), page.texts("#sheet h2")[0]


def test_link_shows_its_module(drifted, page, report):
    page.resize(1280, 600)
    report()
    assert not page.is_on_screen("#sheet h2")
    page.open(page.path, "#src/core/true.py")
    assert page.texts("#sheet h2") == ["src/core/true.py"]
    assert page.is_on_screen("#sheet h2")
    page.open(page.path, "#src/100%.py?folder=old/&sort=constructor&show=none")
    assert page.texts("#sheet h2") == ["src/100%.py is not in this report"]
    assert page.is_on_screen("#sheet h2")
    assert (len(page.texts(ROWS)), page.texts("[aria-current]")) == (3, [])


def test_back_and_reload_keep_the_view(drifted, page, report):
    report()
    views = [view_of(page)]
    for step in (
        lambda: page.tile("src/core/").click(),
        lambda: page.find("#query").send_keys(".py"),
        lambda: page.find("[data-sort=file]").click(),
        lambda: page.tile("src/core/true.py").click(),
        lambda: page.tile("src/core/bare.py").click(),
    ):
        step()
        views.append(view_of(page))
    assert views[-1] == ("core", ".py", ["bare.py", "true.py"], "src/core/bare.py")
    page.browser.refresh()
    assert view_of(page) == views.pop()
    while views:
        page.browser.back()
        WebDriverWait(page.browser, 10, 0.05).until(lambda _: view_of(page) == views[-1])
        views.pop()


def test_sheet_follows_the_filter(drifted, page, report):
    report()
    page.tile("src/store.py").click()
    page.find("#query").send_keys("true")
    assert page.texts("#sheet h2") == ["src/core/true.py"]
    page.find("#query").send_keys("x")
    assert page.texts("#sheet h2") == ["No module matches"]
    page.tile("src/core/bare.py").click()
    assert view_of(page)[1:] == ("", ["store.py", "true.py", "bare.py"], "src/core/bare.py")


def test_keyboard_reaches_everything(drifted, page, report):
    report()
    page.find("#trail button").send_keys(Keys.TAB)
    assert page.press().accessible_name.startswith("src/core/ · 2 modules, 1 with a harness · 1 unreviewed")
    assert page.press(Keys.RIGHT).accessible_name == page.texts("#readout")[0]
    assert "true.py" in page.press(Keys.LEFT, Keys.ENTER, Keys.RIGHT, Keys.ENTER).accessible_name
    assert page.texts(f"#sheet h2, {ROWS}") == ["true.py", "bare.py", "src/core/true.py"]
    page.press(Keys.ESCAPE, "/", "core")
    assert page.press(Keys.TAB * 7, Keys.DOWN).get_attribute("title") == "src/core/bare.py"
    assert page.texts("#sheet h2") == ["src/core/bare.py"]
    assert page.press(Keys.TAB).get_attribute("id") == "sheet"
