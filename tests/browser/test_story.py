"""Editing a recap."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_recaps_preview_follows_what_is_typed(evening):
    gm = evening.gm
    gm.goto(f"{evening.campaign}recap/")
    gm.wait_for_selector("[data-ready]")
    gm.get_by_role("textbox").fill("A *quiet* month, <b>truly</b>.")
    expect(gm.locator("#preview em")).to_have_text("quiet")
    expect(gm.locator("#preview")).to_contain_text("<b>truly</b>")
