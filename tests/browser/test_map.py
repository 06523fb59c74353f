import pytest
from playwright.sync_api import expect

from battles.screen.hex_shapes import center
from rulesets.core.hexes import labelled
from tests.browser.evening import follow, press
from tests.browser.test_other_rulesets import play_on, play_to_the_end
from tests.browser.test_players import serious_faults

pytestmark = pytest.mark.browser


def spot(page, label):
    board = page.locator("#hexes")
    board.scroll_into_view_if_needed()
    to_screen = (
        "(svg, [x, y]) => { const at = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [at.x, at.y] }"
    )
    return board.evaluate(to_screen, list(center(labelled(label))))


def general(evening, player, name):
    gm, phone = evening.gm, evening.seat(player)
    gm.get_by_role("listitem").filter(has_text=player).get_by_role("link").click()
    gm.get_by_label(name).check()
    press(gm, "Save")
    phone.goto(f"{evening.campaign}map/")
    return phone


def advance(gm, until):
    follow(gm, "4 h")
    gm.locator("[data-main]").click()
    expect(gm.locator("h1")).to_contain_text(until)
    expect(gm.get_by_role("link", name="4 h")).to_be_visible()


def test_two_sides_go_from_orders_through_a_march_a_sighting_and_a_battle_to_the_pursuit(evening):
    gm = evening.gm
    follow(gm, "Banneret")
    press(gm, "Napoleonic divisions")
    gm.wait_for_url("**/map/")
    evening.campaign = gm.url.removesuffix("map/")
    french, austrian = general(evening, "Anna", "Valmont"), general(evening, "Emil", "Falkenau")
    gm.goto(f"{evening.campaign}map/")

    french.touchscreen.tap(*spot(french, "H6"))
    expect(french.locator("[data-order]")).to_contain_text("Dragoons")
    press(french, "Whole map")
    french.touchscreen.tap(*spot(french, "K6"))
    expect(french.locator("#plan")).to_contain_text("The head arrives07:49")
    assert serious_faults(french) == []
    press(french, "Give the order")
    expect(french.locator("#mail")).to_contain_text("on its way")

    austrian.get_by_role("link", name="Right Column").press("Enter")
    expect(austrian.get_by_label("Order", exact=True)).to_be_focused()
    austrian.get_by_label("To", exact=True).fill("K4")
    austrian.keyboard.press("Tab")
    expect(austrian.locator("[data-order]")).to_contain_text("a river with no bridge")
    austrian.get_by_label("Order", exact=True).select_option("halt")
    press(austrian, "Give the order")

    advance(gm, "08:00")
    expect(french.locator("polyline.column")).to_have_count(1)
    expect(austrian.locator(".sighting")).to_have_count(0)
    advance(gm, "09:00")
    expect(austrian.locator("#mail")).to_contain_text("Enemy at K6: cavalry, about 2000 men")
    expect(austrian.locator(".sighting")).to_have_count(1)
    assert "Dragoons" not in austrian.content()
    advance(gm, "10:00")
    assert serious_faults(gm) == []

    press(gm, "Prepare the battle")
    press(gm, "Start the battle")
    for phone in (french, austrian):
        phone.goto(gm.url)
    austrian.get_by_role("group", name="Landwehr").get_by_role("combobox").select_option("center-reserve")
    expect(gm.get_by_role("group", name="Austria, reserve")).to_contain_text("Landwehr")
    press(austrian, "Send the orders")
    assert serious_faults(austrian) == []
    play_on(gm)
    expect(french.locator(".sector")).to_contain_text("Right Column")
    expect(french.locator(".sector")).not_to_contain_text("Landwehr")
    play_on(gm)
    assert serious_faults(gm) == []
    play_on(gm)
    for phone, total in ((french, "40"), (austrian, "36")):
        phone.locator(".rolls .die").fill(total)
        press(phone, "Use these rolls")
    expect(gm.locator("#log")).to_contain_text("France won by 4")
    austrian.get_by_label("The army").select_option("yes")
    expect(gm.get_by_role("region", name="Austria").get_by_label("The army")).to_have_value("yes")
    play_to_the_end(gm)
    expect(french.locator("#log")).to_contain_text("France pursued, and took")
    austrian.goto(f"{evening.campaign}map/")
    expect(austrian.locator("#forces li", has_text="Right Column")).to_contain_text(
        "N6 · in a battle until 12:00, morale 8/10"
    )


def test_the_gm_paints_by_dragging_and_by_keyboard(evening):
    gm = evening.gm
    gm.goto(f"{evening.campaign}map/paint/")
    gm.get_by_label("Major road").check()
    for start, end in (("B8", "D8"), ("A1", "C1")):
        gm.mouse.move(*spot(gm, start))
        gm.mouse.down()
        gm.mouse.move(*spot(gm, end), steps=4)
        gm.mouse.up()
    press(gm, "Undo")
    gm.get_by_label("Settlement", exact=True).check()
    gm.get_by_label("Settlement name").fill("<b>Peak</b>")
    for key in ("ArrowRight", " "):
        gm.locator("#hexes").press(key)
    assert serious_faults(gm) == []
    press(gm, "Save")
    gm.wait_for_url("**/map/")
    for label, said in (("C8", "C8 · Plains · major road"), ("B1", "B1 · <b>Peak</b> · Mountains")):
        gm.mouse.move(*spot(gm, label))
        expect(gm.locator("#cursor-says")).to_have_text(said)


def test_a_phone_reopens_the_map_on_its_army_after_a_march(evening):
    gm, anna = evening.gm, evening.seat("Anna", "Ford Guard")
    anna.goto(f"{evening.campaign}map/")
    counter = anna.locator(".counter[data-force]")
    gm.goto(f"{evening.campaign}map/")
    gm.locator("#forces").get_by_role("link", name="Ford Guard").click()
    gm.get_by_label("Order", exact=True).select_option("place")
    gm.get_by_label("To", exact=True).fill("N8")
    press(gm, "Give the order")
    expect(counter).to_have_attribute("data-at", "N8")
    expect(counter).not_to_be_in_viewport()
    anna.reload()
    expect(counter).to_be_in_viewport(ratio=0.9)


COLLISIONS = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 2 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 2;
  const labels = boxes("#labels text"), all = [...labels, ...boxes(".counter, .town")];
  return labels.filter((one) => all.some((other) => one !== other && overlap(one, other))).length;
}"""


def test_the_gm_gathers_three_armies_and_opens_their_stack(evening):
    gm = evening.gm
    gm.goto(f"{evening.campaign}map/")
    press(gm, "Tick all (The Crown)")
    expect(gm.locator("[data-order]")).to_contain_text("Orders for the 3 selected")
    gm.mouse.click(*spot(gm, "D7"))
    expect(gm.locator("#plan dt")).to_have_count(3)
    gm.get_by_role("checkbox", name="Ford Guard").uncheck()
    expect(gm.locator("#plan dt")).to_have_count(2)
    gm.get_by_label("Order", exact=True).select_option("place")
    press(gm, "Give the order")
    expect(gm.locator(".tally")).to_have_text("2")
    gm.wait_for_load_state()

    stack = gm.get_by_role("dialog", name="Forces at D7")
    gm.mouse.click(*spot(gm, "D7"))
    expect(stack.get_by_role("link", name="Greenwood Archers")).to_be_focused()
    assert serious_faults(gm) == []
    gm.keyboard.press("Escape")
    expect(stack).to_have_count(0)
    gm.keyboard.press(" ")
    expect(stack).to_be_visible()
    gm.keyboard.press("Tab")
    gm.keyboard.press("Enter")
    expect(gm.locator("[data-order] h2")).to_have_text("Knights of the Heron")


def test_names_are_whole_and_clear_of_each_other_on_a_phone_at_any_zoom(evening):
    gm = evening.gm
    gm.set_viewport_size({"width": 390, "height": 844})
    gm.goto(f"{evening.campaign}map/")
    marks = gm.locator("#hexes [data-label]")
    words = {word for mark in marks.all() for word in mark.get_attribute("data-label").split()}
    for zoom in ("0", "0.7", "0.7", "0.7"):
        gm.click(f'[data-zoom="{zoom}"]')
        gm.evaluate("new Promise(requestAnimationFrame)")
        assert gm.evaluate(COLLISIONS) == 0
        assert set(" ".join(gm.locator("#labels tspan").all_text_contents()).split()) <= words
    expect(gm.locator("#labels text")).to_have_count(marks.count())
