import re

import pytest
from playwright.sync_api import expect

from tests.browser.evening import follow, press
from tests.browser.test_players import serious_faults

pytestmark = pytest.mark.browser


def start(evening, name, phone_plays):
    gm, anna = evening.gm, evening.seat("Anna")
    gm.get_by_role("listitem").filter(has_text="Anna").get_by_role("link").click()
    for each in phone_plays:
        gm.get_by_label(each).check()
    press(gm, "Save")
    gm.goto(f"{evening.campaign}battles/")
    follow(gm, name)
    press(gm, "Start the battle")
    anna.goto(gm.url)
    return gm, anna


def play_on(gm):
    """Presses the main button, and waits for the battle to have moved."""
    version = gm.locator("#board").get_attribute("hx-vals")
    gm.locator("#main").click()
    expect(gm.locator("#board")).not_to_have_attribute("hx-vals", version)
    expect(gm.locator("#main")).to_be_visible()


def play_to_the_end(gm):
    while gm.locator("#main").inner_text() != "Back to the campaign":
        if gm.locator("#rest").count():
            version = gm.locator("#board").get_attribute("hx-vals")
            press(gm, "Roll the rest")
            expect(gm.locator("#board")).not_to_have_attribute("hx-vals", version)
            expect(gm.locator("#main")).to_be_visible()
        else:
            play_on(gm)
    expect(gm.locator(".verdict")).to_contain_text("The aftermath has been applied")


def test_three_zones_by_mouse_keyboard_and_finger(evening):
    gm, anna = start(evening, "Greyfell", ["Spearmen", "Miners", "Ysa"])

    def slot(page, place):
        return page.locator(f"[data-place={place}]")

    gm.get_by_role("button", name="Thralls").drag_to(slot(gm, "right-reserve"))
    expect(slot(gm, "right-reserve")).to_contain_text("Thralls")
    for name in ("Slingers", "Center, reserve"):
        gm.get_by_role("button", name=name).press("Enter")
    expect(slot(gm, "center-reserve").get_by_role("button", name="Slingers")).to_be_focused()
    expect(anna.locator(".grounds")).not_to_contain_text("Ogres")
    play_on(gm)

    expect(anna.locator(".grounds")).to_contain_text("Ogres")
    odds = gm.locator(".zone-odds b").last.inner_text()
    anna.get_by_role("button", name="Spearmen").tap()
    anna.get_by_role("button", name="Miners").tap()
    expect(slot(gm, "center-front")).to_contain_text("Miners")
    expect(gm.locator(".zone-odds b").last).not_to_have_text(odds)
    faults = serious_faults(gm) + serious_faults(anna)
    press(gm, "Suggest a deployment")
    expect(slot(anna, "left-front")).not_to_contain_text("Old Guard")
    play_on(gm)

    anna.get_by_label("Spell").select_option(label="Dread (Morale −1)")
    expect(anna.locator(".objection")).to_contain_text("Choose a target")
    anna.get_by_label("Target").select_option(index=1)
    press(anna, "Send the orders")
    expect(gm.locator(".awaited")).to_contain_text("Every player is ready")
    faults += serious_faults(gm) + serious_faults(anna)
    play_to_the_end(gm)
    expect(anna.locator(".verdict")).to_contain_text("Victory goes to")
    assert ("Ysa cast Dread" in gm.request.get(gm.url + "log/").text(), faults) == (True, [])


def point(page, column, row):
    page.locator("#hexes").scroll_into_view_if_needed()
    script = "([x, y]) => { const at = new DOMPoint(x, y).matrixTransform(hexes.getScreenCTM()); return [at.x, at.y] }"
    return page.evaluate(script, [26 * (2 * column + row % 2), 45 * row])


def test_a_skirmish_by_mouse_keyboard_and_finger(evening):
    gm, anna = start(evening, "Toll Gate", ["Maud"])
    board, whole = gm.locator("#hexes"), gm.locator("#hexes").get_attribute("viewBox")
    gm.mouse.move(*point(gm, 6, 4))
    gm.mouse.wheel(0, -100)
    expect(board).not_to_have_attribute("viewBox", whole)
    zoomed = board.get_attribute("viewBox")
    gm.mouse.down()
    gm.mouse.move(*point(gm, 7, 5), steps=3)
    gm.mouse.up()
    expect(board).not_to_have_attribute("viewBox", zoomed)
    press(gm, "Whole board")

    gm.mouse.click(*point(gm, 5, 4))
    expect(gm.locator(".piece", has_text="Maud")).to_have_attribute("data-at", "F5")
    for name, roll in (("Maud", 20), ("Tancred", 1), ("Orc sentry", 1), ("Orc raider", 1)):
        gm.locator(".who-is", has_text=name).click()
        gm.locator(".cast .selected .die").fill(str(roll))
    expect(gm.locator(".arcs.selected use")).to_have_count(4)
    play_on(gm)
    gm.get_by_text("Block hexes").click()
    gm.mouse.click(*point(gm, 0, 0))
    press(gm, "Apply")
    expect(anna.locator("#log")).to_contain_text("changed the blocked hexes")

    anna.touchscreen.tap(*point(anna, 13, 0))
    expect(anna.locator("#plan")).to_contain_text("too far for this turn")
    anna.touchscreen.tap(*point(anna, 8, 4))
    expect(anna.locator("#plan")).to_contain_text("Leaving H5 offers Orc sentry an opportunity attack")
    faults = serious_faults(gm) + serious_faults(anna)
    press(anna, "Move to I5")
    press(gm, "Let it pass")
    expect(anna.locator(".piece.active")).to_have_attribute("data-at", "I5")
    for key in ("ArrowRight", " "):
        anna.locator("#hexes").press(key)
    expect(anna.locator("#plan")).to_contain_text("field of vision")
    press(anna, "Attack Orc sentry")
    anna.locator(".rolls .die").fill("100")
    press(anna, "Use these rolls")
    press(anna, "End the turn")
    expect(gm.locator("#deed-title")).to_contain_text("Tancred")

    for _deed in range(6):
        if not gm.locator("#rest").count():
            play_on(gm)
    if gm.locator("#rest").count():
        press(gm, "Roll the rest")
    press(gm, "Play it out")
    expect(gm.locator("#main")).to_have_text("Apply the aftermath")
    play_to_the_end(gm)
    expect(anna.locator(".verdict")).to_contain_text(re.compile("Victory goes to"))
    assert faults == []


def test_three_knights_fight_a_whole_battle(evening):
    gm, anna = start(evening, "Lindmere", ["Sir Lucan"])

    def card(page, name):
        return page.get_by_role("article", name=name)

    def type_dice(name, *faces):
        for field, face in zip(card(gm, name).locator(".die").all(), faces, strict=True):
            field.fill(str(face))

    play_on(gm)
    for name in ("Sir Ambrose", "Sir Gareth", "Sir Lucan"):
        type_dice(name, 5, 19)
    play_on(gm)
    expect(anna.locator("#log")).to_contain_text("Sir Lucan struck Spearman")
    play_on(gm)
    type_dice("Sir Ambrose", 3, 3, 4)
    play_on(gm)
    type_dice("Sir Ambrose", 15)
    play_on(gm)

    card(anna, "Sir Lucan").get_by_label("Choice").select_option(label="Loot")
    expect(card(gm, "Sir Lucan").get_by_label("Choice")).to_have_value("loot")
    press(anna, "Send the orders")
    expect(gm.locator(".awaited")).to_contain_text("Every player is ready")
    faults = serious_faults(gm) + serious_faults(anna)
    play_on(gm)
    expect(anna.locator("#log")).to_contain_text("Sir Lucan looted the fallen")
    play_to_the_end(gm)
    expect(card(anna, "Sir Lucan")).to_contain_text("Base 30 × rounds")
    earned = int(re.search(r"earned (\d+) Glory", card(gm, "Sir Ambrose").inner_text())[1])
    gm.goto(f"{evening.campaign}barracks/")
    expect(gm.locator("main")).to_contain_text(f"Glory {4200 + earned}")
    assert (earned > 0, faults) == (True, [])
