"""What a phone or the table's display must show without scrolling, and what a stray tap or Enter must not do."""

import pytest
from playwright.sync_api import expect

from tests.browser.evening import follow, press
from tests.browser.test_other_rulesets import play_on, point, start

pytestmark = pytest.mark.browser
# In the page, so that the second tap follows the change at once on however slow a machine.
TAP_AGAIN_AT_THE_NEXT_TURN = """document.addEventListener("morphed", function again() {
  if (!document.getElementById("deed-title").textContent.includes("Tancred")) return;
  document.removeEventListener("morphed", again);
  document.getElementById("decline").click();
})"""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def roll_initiative(gm, **rolls):
    for name in ("Maud", "Tancred", "Orc sentry", "Orc raider"):
        gm.locator(".who-is", has_text=name).click()
        gm.locator(".cast .selected .die").fill(str(rolls.get(name, 1)))
    play_on(gm)


def test_a_double_tap_on_a_move_keeps_the_attack_whose_result_is_in_sight(evening):
    gm, anna = start(evening, "Toll Gate", ["Maud", "Tancred"])
    gm.locator(".who-is", has_text="Maud").click()
    gm.mouse.click(*point(gm, 9, 6))
    expect(gm.locator(".piece", has_text="Maud")).to_have_attribute("data-at", "J7")
    roll_initiative(gm, Maud=20, Tancred=15)
    expect(anna.locator("#deed-title")).to_contain_text("Turn: Maud")

    anna.touchscreen.tap(*point(anna, 9, 5))
    move = anna.get_by_role("button", name="Move to J6")
    expect(move).to_be_enabled()
    thumb = middle(move)
    anna.touchscreen.tap(*thumb)
    expect(anna.locator(".piece.active")).to_have_attribute("data-at", "J6")
    anna.touchscreen.tap(*thumb)
    # However late the second tap comes, the button under it does nothing.
    assert anna.evaluate("([x, y]) => document.elementFromPoint(x, y).disabled", thumb)

    anna.touchscreen.tap(*point(anna, 9, 4))
    press(anna, "Attack Orc sentry")
    anna.locator(".rolls .die").fill("100")
    press(anna, "Use these rolls")
    expect(anna.locator(".latest").get_by_text("Maud missed Orc sentry.")).to_be_in_viewport(ratio=1)

    # Her other character is next, under a button of the same name.
    end = anna.get_by_role("button", name="End the turn")
    expect(end).to_be_enabled()
    anna.evaluate(TAP_AGAIN_AT_THE_NEXT_TURN)
    anna.touchscreen.tap(*middle(end))
    expect(anna.locator("#deed-title")).to_contain_text("Turn: Tancred")
    expect(end).to_be_enabled()
    expect(gm.locator("#deed-title")).to_contain_text("Turn: Tancred")


def test_enter_applies_the_blocked_hexes_from_the_field_and_from_the_board(evening):
    gm = evening.gm
    gm.goto(f"{evening.campaign}battles/")
    follow(gm, "Toll Gate")
    press(gm, "Start the battle")
    walls = gm.locator("[name=hexes]")
    gm.get_by_text("Block hexes").click()
    walls.fill("A1")
    walls.press("Enter")
    expect(walls).to_be_hidden()
    gm.get_by_text("Block hexes").click()
    gm.mouse.click(*point(gm, 1, 0))
    gm.keyboard.press("Enter")
    expect(walls).to_have_attribute("value", "A1 B1")
    expect(gm.locator("#main")).to_have_text("Roll initiative")
