"""A second tap, Enter, and the live stream do nothing that the user did not mean."""

import pytest
from playwright.sync_api import expect

from tests.browser.evening import card, follow, press

pytestmark = pytest.mark.browser
# The answer to a form is held back, so that the stream's news of its change always comes first.
SLOW_ANSWER = 700


def test_remove_ends_on_the_list_with_the_stream_connected(evening):
    gm = evening.gm

    def answer_late(route):
        response = route.fetch(max_redirects=0)
        gm.wait_for_timeout(SLOW_ANSWER)
        route.fulfill(response=response)

    gm.route("**/remove/", answer_late)
    gm.goto(f"{evening.campaign}commanders/new/")
    gm.fill("[name=name]", "Odo")
    press(gm, "Save")
    for section, name in (("armies", "Bridge Trolls"), ("commanders", "Odo"), ("battles", "Siege of Highbridge")):
        gm.goto(f"{evening.campaign}{section}/")
        with gm.expect_response("**/stream/*"):
            follow(gm, name)
        press(gm, "Remove")
        expect(gm.get_by_role("status").filter(has_text=name)).to_contain_text("was removed")
        assert gm.url == f"{evening.campaign}{section}/"
    press(gm, "Undo")
    expect(gm.get_by_role("button", name="Start the battle")).to_be_visible()


def test_a_second_press_does_not_play_the_next_round(evening):
    gm = evening.gm
    evening.start_the_ford()
    expect(gm.locator("#main")).to_be_enabled()
    # Pressed in the page itself, the moment that the button changes, so that no slow machine can miss the moment.
    gm.evaluate("""() => document.addEventListener(
        "htmx:afterSettle", () => document.getElementById("main").click(), {once: true}
    )""")
    gm.locator("#main").click()
    expect(gm.locator("#main")).to_have_text("Resolve melee round 2")
    expect(gm.locator("#main")).to_be_enabled()
    gm.reload()
    expect(gm.locator("#main")).to_have_text("Resolve melee round 2")


def test_enter_in_an_amendment_saves_it_and_undo_takes_back_only_that(evening):
    gm = evening.gm
    evening.start_the_ford()
    press(gm, "End battle")
    gm.get_by_label("Winner").select_option(label="The Crown")
    press(gm, "End the battle")
    expect(gm.locator("#main")).to_have_text("Apply the aftermath")
    guard = card(gm, "Ford Guard")
    guard.get_by_text("Edit the result", exact=True).click()
    guard.get_by_label("Current hp").fill("9")
    gm.keyboard.press("Enter")
    expect(guard).to_contain_text("Hp go from 27 to 9.")
    guard.get_by_label("Current hp").fill("8")
    press(gm, "Undo")
    expect(guard.get_by_label("Current hp")).to_have_value("9")
    expect(gm.locator("#main")).to_have_text("Apply the aftermath")


def test_enter_in_the_previews_own_field_previews(evening):
    gm = evening.gm
    gm.goto(f"{evening.campaign}time/?days=7")
    gm.get_by_label("Days", exact=True).fill("3")
    gm.keyboard.press("Enter")
    expect(gm.locator("[data-main]")).to_have_text("Advance 3 days")


def test_a_player_who_is_made_gm_gets_the_gms_menu(evening):
    phone, gm = evening.seat("Anna", "Ford Guard"), evening.gm
    gm.get_by_role("listitem").filter(has_text="Anna").get_by_role("link").click()
    gm.get_by_label("Role").select_option("gm")
    press(gm, "Save")
    expect(phone.get_by_role("link", name="Settings")).to_be_attached()
