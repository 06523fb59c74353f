"""A kingdom's turn, with a GM at a laptop and two players on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.evening import enter, follow, press

pytestmark = pytest.mark.browser


def tab(page, name):
    page.locator(".realm-head").get_by_role("link", name=name).click()


def press_hex(page, label, column, row):
    page.wait_for_selector("#ground *")
    x, y = page.evaluate(
        """([column, row]) => {
          const at = new DOMPoint(26 * (2 * column + row % 2), 45 * row);
          const { x, y } = at.matrixTransform(document.getElementById("hexes").getScreenCTM());
          return [x, y];
        }""",
        [column, row],
    )
    page.mouse.click(x, y)
    expect(page.locator("#selection h2")).to_contain_text(label)


def test_two_players_rule_a_turn_from_their_phones(evening):
    gm = evening.gm
    wanda, theo = evening.seat("Wanda"), evening.seat("Theo")
    gm.goto(f"{evening.campaign}kingdom/")
    tab(gm, "Leaders")
    follow(gm, "Name the leaders")
    gm.get_by_label("Warden: Player").select_option(label="Wanda")
    gm.get_by_label("Treasurer: Player").select_option(label="Theo")
    press(gm, "Confirm")
    tab(gm, "Turn")
    expect(gm.locator("#step")).to_contain_text("Waiting for Wanda")

    follow(wanda, "Roll your dice")
    expect(wanda.locator(".due-check")).to_contain_text("80%")
    wanda.locator(".die").fill("15")
    press(wanda, "Roll")
    expect(gm.locator("#turn-log")).to_contain_text("Rolled 15 (d20, typed)")

    follow(wanda, "Claim or improve land")
    press_hex(wanda, "F2", 5, 1)
    wanda.get_by_role("button", name="Claim it").tap()
    follow(theo, "Plan the edicts")
    tab(theo, "Settlements")
    theo.get_by_label("Search the buildings").fill("shri")
    theo.get_by_role("link", name="Shrine").first.tap()
    expect(theo.locator("#selection")).to_contain_text("Loyalty check 70% to 75%")
    theo.get_by_role("button", name="Row 1, column 4").tap()
    expect(theo.locator(".building.planned")).to_have_text("Shrine planned")
    expect(wanda.locator("#plan")).to_contain_text("Shrine in Highbridge · 4 BP Theo")
    expect(gm.locator("#step")).to_contain_text("It costs 5 BP")
    press(gm, "Approve the plan")

    tab(theo, "Turn")
    theo.locator(".die").fill("10")
    enter(theo)
    expect(gm.locator("#turn-log")).to_contain_text("Taxes brought 13 BP")
    gm.get_by_role("combobox", name="Event").select_option(label="Food surplus")
    press(gm, "Play the Event phase")
    expect(theo.locator("#turn-log")).to_contain_text("The barns are full")
    assert [page.evaluate("document.documentElement.scrollWidth") for page in (wanda, theo)] == [390, 390]

    press(gm, "Go on to the next turn")
    expect(theo.locator("#step")).to_contain_text("Waiting for Wanda")


def test_a_building_is_placed_by_drag_and_by_keyboard(evening):
    gm = evening.gm
    gm.goto(f"{evening.campaign}kingdom/")
    tab(gm, "Settlements")
    gm.get_by_label("Search the buildings").fill("house")
    house = gm.locator(".ware", has=gm.get_by_text("House", exact=True))
    house.drag_to(gm.locator("[data-lot='3']"))
    expect(gm.locator(".building.planned.row-0.column-3")).to_be_visible()

    house.focus()
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("button", name="Row 1, column 3")).to_be_focused()
    for key in ("ArrowRight", "Enter"):
        gm.keyboard.press(key)
    expect(gm.locator(".building.planned.row-0.column-4")).to_be_visible()

    gm.locator(".building", has_text="Jail").drag_to(gm.locator("[data-lot='35']"))
    expect(gm.locator(".building.row-5.column-5")).to_have_text("Jail")


def test_a_double_click_plays_one_phase(evening):
    gm = evening.gm
    gm.goto(f"{evening.campaign}kingdom/")
    follow(gm, "Play the turn")
    gm.get_by_role("button", name="Play the Upkeep").dblclick()
    expect(gm.locator("[aria-current=step]")).to_have_text("Edicts")
    gm.reload()
    expect(gm.locator("[aria-current=step]")).to_have_text("Edicts")
