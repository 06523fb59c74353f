import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.evening import card, follow, press

pytestmark = pytest.mark.browser


def send_orders(phone, army):
    card(phone, army).get_by_role("button", name="Send the orders").click()
    expect(card(phone, army)).to_contain_text("Sent.")


def type_dice(phone, value):
    for die in phone.locator(".rolls .die").all():
        die.fill(str(value))
    asked = phone.locator(".rolls").get_attribute("id")
    press(phone, "Use these rolls")
    expect(phone.locator(f"#{asked}")).to_have_count(0)


def test_five_players_fight_a_siege(evening):
    gm = evening.gm
    armies = {
        "Anna": "Ford Guard",
        "Bram": "Greenwood Archers",
        "Cleo": "Knights of the Heron",
        "Dara": "Knights of the Heron",
        "Emil": "Red Fangs",
    }
    phones = {name: evening.seat(name, army) for name, army in armies.items()}
    anna, bram, cleo, dara, emil = phones.values()
    display = evening.display()
    evening.start_a_siege_of_three_against_four()
    for phone in phones.values():
        follow(phone, "Give your orders")

    card(anna, "Ford Guard").get_by_label("Tactic").select_option(label="Defensive wall")
    card(cleo, "Heron").get_by_label("Tactic").select_option(label="Siegebreaker")
    expect(card(dara, "Heron").get_by_label("Tactic")).to_have_value("siegebreaker")
    for name in ("Anna", "Bram", "Dara"):
        send_orders(phones[name], armies[name])
    expect(gm.locator(".awaited")).to_contain_text("Waiting for Emil.")
    expect(card(gm, "Ford Guard").get_by_label("Tactic")).to_have_value("defensive-wall")
    expect(card(bram, "Ford Guard")).to_contain_text("Defensive wall")
    send_orders(emil, "Red Fangs")
    assert [page for page in (emil, display) if "Defensive wall" in page.content()] == []
    expect(gm.locator(".awaited")).to_contain_text("Every player is ready.")
    press(gm, "Confirm the tactics")
    press(gm, "Skip to melee")

    card(emil, "Red Fangs").get_by_role("radio", name="Reckless").check()
    send_orders(emil, "Red Fangs")
    expect(card(gm, "Red Fangs").get_by_role("radio", name="Reckless")).to_be_checked()
    expect(card(anna, "Red Fangs")).to_have_text("Red Fangs Huge ✓ Emil unharmed")
    press(gm, "Resolve melee round 1")
    expect(card(anna, "Ford Guard")).to_contain_text("The orders are locked.")
    cleo.locator(".rolls .die").fill("1")
    for phone, value in ((anna, 17), (bram, 18), (emil, 16)):
        type_dice(phone, value)
    expect(cleo.locator(".rolls .die")).to_have_value("1")
    type_dice(dara, 19)
    expect(anna.locator("#log")).to_contain_text("Rolled 17 (d20, typed)")
    for page in (cleo, bram, gm):
        expect(page.locator("#log")).to_contain_text("Rolled 19 (d20, typed)")
    expect(emil.locator("#log")).to_contain_text("Rolled 16 (d20, typed)")
    assert "Rolled 17 (d20, typed)" not in emil.content()

    play_to_the_end(gm, {anna: 20, bram: 20, cleo: 20, emil: 2})
    for page in (*phones.values(), display):
        expect(page.locator(".verdict")).to_contain_text("Victory goes to The Crown")
    press(gm, "Apply the aftermath")
    follow(anna, "Read the report")
    expect(anna.locator(".course polyline")).to_have_count(7)


def play_to_the_end(gm, rolls):
    """The players type their dice. The GM's own armies roll badly, so that the siege ends soon, and always one way."""
    for _step in range(100):
        # While a job runs there is no main button. With one, the board stays as it is until somebody acts.
        expect(gm.locator("#main")).to_be_visible()
        if gm.locator(".verdict").count():
            return
        version = gm.locator("#board").get_attribute("hx-vals")
        if gm.locator(".question").count():
            asked = gm.locator(".awaited").inner_text()
            for phone, value in rolls.items():
                if phone.locator(".mine .player").inner_text().strip("✓○ ").split(",")[0] in asked:
                    expect(phone.locator(".rolls")).to_be_visible()
                    type_dice(phone, value)
        else:
            for die in gm.locator(".card:not(:has(.player)) .die:visible").all():
                die.fill("2")
            gm.locator("#main").click()
        expect(gm.locator("#board")).not_to_have_attribute("hx-vals", version)
    pytest.fail("The siege did not end")


def test_an_update_leaves_what_is_being_typed(evening):
    gm, anna = evening.gm, evening.seat("Anna", "Ford Guard")
    evening.start_the_ford()
    follow(anna, "Give your orders")
    die = card(gm, "Red Fangs").locator(".die")
    die.press_sequentially("1")
    card(anna, "Ford Guard").get_by_role("radio", name="Cautious").check()
    expect(card(gm, "Ford Guard").get_by_role("radio", name="Cautious")).to_be_checked()
    gm.keyboard.type("4")
    expect(die).to_have_value("14")

    card(gm, "Wolf Riders").get_by_role("button", name="Adjust").click()
    gm.get_by_label("Current hp").fill("6")
    send_orders(anna, "Ford Guard")
    expect(gm.locator(".awaited")).to_contain_text("Every player is ready.")
    expect(gm.get_by_label("Current hp")).to_have_value("6")
    press(gm, "Apply")
    expect(card(anna, "Wolf Riders")).to_contain_text("bloodied")


def test_a_phone_says_that_it_is_behind_and_catches_up(evening, site):
    gm, anna = evening.gm, evening.seat("Anna", "Ford Guard")
    anna.context.set_offline(True)
    expect(anna.locator("#behind")).to_be_visible()
    evening.start_the_ford()
    anna.context.set_offline(False)
    follow(anna, "Give your orders")
    expect(anna.locator(".mine")).to_be_visible()
    anna.wait_for_load_state()

    send_orders(anna, "Ford Guard")
    anna.context.set_offline(True)
    card(anna, "Ford Guard").get_by_label("Target").select_option(label="Wolf Riders")
    expect(anna.get_by_text("has not arrived")).to_be_visible()
    anna.context.set_offline(False)
    expect(card(gm, "Ford Guard").locator(".target option:checked")).to_have_text("Wolf Riders")
    expect(anna.locator("#behind")).to_be_hidden()

    site.kill("serve")
    expect(anna.locator("#behind")).to_be_visible()
    site.serve()
    press(gm, "Undo")
    expect(anna.locator(".phases")).to_have_text("Ranged 1")
    expect(anna.locator("#behind")).to_be_hidden()

    gm.goto(f"{evening.campaign}players/")
    follow(gm, "Armies and link")
    press(gm, "Remove from the campaign")
    expect(anna.locator("h1")).to_have_text("There is nothing here")


def serious_faults(page):
    found = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found += [
            (page.url, scheme, each["id"], each["nodes"][0]["html"])
            for each in Axe().run(page).response["violations"]
            if each["impact"] in ("serious", "critical")
        ]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append((page.url, "scrolls sideways"))
    return found


def test_axe_finds_no_serious_fault(evening):
    gm, campaign = evening.gm, evening.campaign
    anna, display, stranger = evening.seat("Anna", "Ford Guard"), evening.display(), evening.device(390, 844)
    stranger.goto(evening.link("Invitation", "Invite players"))
    evening.start_the_ford()
    follow(anna, "Give your orders")
    expect(anna.locator(".mine")).to_be_visible()
    faults = [fault for page in (gm, anna, display, stranger) for fault in serious_faults(page)]
    press(gm, "Resolve melee round 1")
    expect(anna.locator(".rolls")).to_be_visible()
    faults += serious_faults(anna) + serious_faults(gm)
    type_dice(anna, 12)

    sheet = re.search(r'href="[^"]+/(armies/\w{10}/)"', anna.request.get(campaign).text())[1]
    shared = [campaign, campaign + sheet, f"{campaign}armies/", f"{campaign}chronicle/", f"{evening.ford}report/"]
    shared += [f"{evening.ford}recap/", f"{campaign}journal/new/", f"{campaign}../../manual/war/"]
    for page, own in (
        (gm, ["players/", "fog/", "history/", "settings/discord/table/"]),
        (anna, ["armies/print/", "../../account/", "../../"]),
    ):
        for address in (*shared, *(campaign + each for each in own)):
            page.goto(address)
            faults += serious_faults(page)
    assert faults == []
