import os
import shutil

import pytest


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    driver = shutil.which("chromedriver")
    if not (chromium and driver):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs chromium and chromedriver on PATH")
    from selenium.webdriver import Chrome, ChromeOptions, ChromeService

    options = ChromeOptions()
    options.binary_location = chromium
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    flags = ["headless", "window-size=1280,1400", "disable-dev-shm-usage", "disable-component-update"]
    # Chromium will not start its own sandbox as root.
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("no-sandbox")
    for flag in flags:
        options.add_argument(f"--{flag}")
    with Chrome(options, ChromeService(driver)) as opened:
        yield opened


class Page:
    def __init__(self, browser):
        self.browser = browser

    def open(self, path, fragment=""):
        self.path = path
        self.browser.get("about:blank")
        self.browser.get(path.as_uri() + fragment)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.innerText)"
        return [" ".join(text.split()) for text in self.browser.execute_script(script, selector)]

    def tile(self, path):
        # After a change of width, the map is drawn anew in the next frame.
        self.browser.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
        return self.find(f'#map [aria-label^="{path} "]')

    def is_on_screen(self, selector):
        script = "const box = arguments[0].getBoundingClientRect(); return box.top >= 0 && box.bottom <= innerHeight"
        return self.browser.execute_script(script, self.find(selector))

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def beyond_the_edge(self):
        """The visible elements that end to the right of the window, also inside a box that scrolls."""
        script = """return [...document.querySelectorAll("main *")]
            .filter((node) => node.checkVisibility() && node.getBoundingClientRect().right > innerWidth)
            .map((node) => node.outerHTML.slice(0, 80))"""
        return self.browser.execute_script(script)

    def press(self, *keys):
        for key in keys:
            self.browser.switch_to.active_element.send_keys(key)
        return self.browser.switch_to.active_element


@pytest.fixture
def page(browser):
    """Also fails the test on a script error, or on anything that the content policy had to block."""
    yield Page(browser)
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert browser.get_log("browser") == []


@pytest.fixture
def report(workspace, page):
    def opened(*options, status=0):
        workspace.run("report", "--html", "r.html", *options, status=status)
        page.open(workspace.root / "r.html")

    return opened
