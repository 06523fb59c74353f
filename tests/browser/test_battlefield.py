"""A battle followed on the table's display and on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.evening import card, follow, press

pytestmark = pytest.mark.browser

# Collects the caption of every blow that is played out.
WATCH = """() => {
    window.seen = new Set();
    new MutationObserver(() => document.querySelectorAll("#effects text").forEach((each) => seen.add(each.textContent)))
        .observe(document.body, {childList: true, subtree: true});
}"""


def banner(page, name):
    return page.locator(".banner", has_text=name).locator(".soldiers")


def effects(page, count):
    page.wait_for_function(f"() => seen.size >= {count}")
    return page.evaluate("() => [...seen]")


def hide(evening, army):
    evening.gm.goto(f"{evening.campaign}fog/")
    follow(evening.gm, army)
    evening.gm.wait_for_url("**add=*")
    evening.gm.get_by_label("Other players see").select_option("nothing")
    expect(evening.gm.get_by_text("saved", exact=True)).to_be_visible()


def test_a_round_plays_out_for_the_room_and_keeps_its_secrets(evening):
    gm = evening.gm
    phone = evening.seat("Anna", "Greenwood Archers")
    still = evening.seat("Emil", "Ford Guard", reduced_motion="reduce")
    display = evening.display()
    hide(evening, "Wolf Riders")
    evening.start_the_ford()
    for page in (phone, still):
        page.goto(evening.ford)
    expect(display.locator(".banner")).to_have_count(3)

    banner(phone, "Red Fangs").tap()
    expect(card(gm, "Greenwood Archers").get_by_label("Target").locator(":checked")).to_have_text("Red Fangs")
    banner(gm, "Red Fangs").click()
    banner(gm, "Greenwood Archers").click()
    expect(card(gm, "Red Fangs").get_by_label("Target").locator(":checked")).to_have_text("Greenwood Archers")

    for page in (gm, phone, still, display):
        page.evaluate(WATCH)
    for army, roll in (("Ford Guard", 19), ("Greenwood Archers", 2), ("Red Fangs", 13), ("Wolf Riders", 2)):
        card(gm, army).get_by_label("Attack", exact=True).fill(str(roll))
    press(gm, "Resolve melee round 1")
    assert set(effects(gm, 3)) == {"−9", "−4", "miss"}
    for page in (phone, display):
        assert set(effects(page, 3)) == {"hit", "−4", "miss"}
        for secret in ("Wolf Riders", "23 / 32", "−9"):
            assert secret not in page.content()
    expect(still.locator(".banner", has_text="Greenwood Archers")).to_contain_text("18 / 22 −4")
    assert still.evaluate("() => seen.size") == 0

    for page in (gm, phone, display):
        page.wait_for_function("() => !document.getAnimations().length")
        assert [each["id"] for each in Axe().run(page).response["violations"]] == []
    assert gm.evaluate("() => document.documentElement.scrollHeight <= innerHeight")
