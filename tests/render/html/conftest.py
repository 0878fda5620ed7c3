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
    for flag in flags + ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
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
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.innerText)"
        return [" ".join(each.split()) for each in self.browser.execute_script(script, selector)]

    def press(self, *keys):
        for key in keys:
            self.browser.switch_to.active_element.send_keys(key)
        return self.browser.switch_to.active_element


@pytest.fixture
def page(browser):
    """Also fails the test on a script error, or on anything that the content policy had to block."""
    yield Page(browser)
    assert browser.get_log("browser") == []
