import re

import pytest
from playwright.sync_api import expect

from tests.browser.evening import card, follow, press
from tests.browser.test_players import serious_faults

pytestmark = pytest.mark.browser
ESTIMATE = re.compile(r"±[\d.]+ points")


def test_the_council_sits_beside_the_battle(evening):
    gm, anna = evening.gm, evening.seat("Anna", "Ford Guard")
    evening.start_the_ford()
    follow(anna, "Give your orders")
    expect(gm.locator("#odds")).to_contain_text(ESTIMATE)
    expect(card(anna, "Ford Guard")).to_be_visible()
    expect(anna.locator("#odds")).to_have_count(0)

    press(gm, "War council")
    press(gm, "The Horde")
    expect(gm.locator("#advice")).to_contain_text(re.compile("Red Fangs.*with these orders", re.S), timeout=20_000)
    faults = serious_faults(gm)
    press(gm, "Red Fangs")
    expect(gm.get_by_role("button", name="Red Fangs", pressed=True)).to_be_focused()
    expect(gm.locator("#advice")).to_contain_text(ESTIMATE)
    faults += serious_faults(gm)
    gm.get_by_role("group", name="Let the app command").get_by_label("Red Fangs").check()
    gm.get_by_label("players see").select_option(label="the odds")
    press(gm, "Save")
    expect(anna.locator("#odds")).to_contain_text(ESTIMATE)
    expect(card(gm, "Red Fangs").get_by_role("img", name="ready", exact=True)).to_be_visible(timeout=60_000)

    gm.goto(f"{evening.campaign}battles/balance/")
    gm.set_viewport_size({"width": 390, "height": 844})
    gm.locator("[name=b-pick]").select_option(label="Gnoll Army")
    expect(gm.locator("#verdict")).to_contain_text("Easy", timeout=30_000)
    assert faults + serious_faults(anna) + serious_faults(gm) == []
