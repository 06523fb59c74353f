import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.evening import Evening, claim, open_demo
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


@pytest.fixture(scope="package")
def browser():
    found = next(
        filter(None, (shutil.which(str(name)) for name in (os.environ.get("BANNERET_BROWSER", ""), *BROWSERS))), None
    )
    if not found:
        skip_outside_ci("No Chromium or Chrome was found. Install one, or name it in BANNERET_BROWSER.")
    # It is closed after this package, since its event loop would make Django refuse the other tests' queries.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=OFFLINE)


@pytest.fixture(scope="package")
def _shared_site(browser, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site, browser.new_context() as context:
        site.serve()
        claim(context.new_page(), site)
        site.owners_cookies = [each for each in context.cookies() if each["name"] == "banneret_session"]
        context.pages[0].close()
        yield site


@pytest.fixture
def site(_shared_site):
    """One server for all these tests. Each makes a campaign of its own on it."""
    earlier = _shared_site.log()
    yield _shared_site
    assert "Traceback" not in _shared_site.log().removeprefix(earlier)


@pytest.fixture
def new_site(tmp_path):
    """A server that has no owner yet."""
    with Site(tmp_path) as site:
        site.serve()
        yield site
        assert "Traceback" not in site.log()


@pytest.fixture
def device(browser):
    """Opens a browser of its own. A script error or a breach of the CSP fails the test."""
    faults, contexts = [], []

    def open_page(width=1366, height=768, **settings):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **settings))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def visit(device, site):
    """Opens a new demo campaign's battle, as the site's owner."""

    def visit_demo(width=1366, height=768, locale="en"):
        page = device(width, height, locale=locale)
        page.context.add_cookies(site.owners_cookies)
        page.goto(site.address)
        # The tests share the owner, whose account remembers a language.
        if page.locator("html").get_attribute("lang") != locale:
            page.locator("button[name=language]").click()
            page.wait_for_selector(f"html[lang={locale}]")
        return open_demo(page)

    return visit_demo


@pytest.fixture
def evening(visit, device):
    return Evening(visit(), device)
