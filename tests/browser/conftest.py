import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.evening import Evening
from tests.site import Site, skip_outside_ci

BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    *(
        Path(os.environ.get(folder, ""), "Google/Chrome/Application/chrome.exe")
        for folder in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
    ),
)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture
def browser():
    found = next(
        filter(None, (shutil.which(str(name)) for name in (os.environ.get("BANNERET_BROWSER", ""), *BROWSERS))), None
    )
    if not found:
        skip_outside_ci("No Chromium or Chrome was found. Install one, or name it in BANNERET_BROWSER.")
    # Not shared between tests: its event loop would make Django refuse the other tests' queries.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=OFFLINE)


@pytest.fixture
def site(browser, tmp_path):
    with Site(tmp_path) as site:
        site.serve()
        yield site
        assert "Traceback" not in site.log()


@pytest.fixture
def device(browser):
    """Opens a browser of its own. A script error or a breach of the CSP fails the test."""
    faults = []

    def open_page(width=1366, height=768, **settings):
        page = browser.new_context(viewport={"width": width, "height": height}, **settings).new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield open_page
    assert faults == []


@pytest.fixture
def visit(device, site):
    """Opens the owner's link and then the demo battle."""

    def open_demo(width=1366, height=768, locale="en"):
        page = device(width, height, locale=locale)
        page.goto(site.owner_link)
        for name, value in (("username", "gm"), ("password1", "ford-at-dawn"), ("password2", "ford-at-dawn")):
            page.fill(f"[name={name}]", value)
        page.keyboard.press("Enter")
        page.click("[data-once] button")
        page.wait_for_url("**/battles/*/")
        return page

    return open_demo


@pytest.fixture
def evening(visit, device):
    return Evening(visit(), device)
