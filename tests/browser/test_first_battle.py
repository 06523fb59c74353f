import re

import pytest
from playwright.sync_api import expect

from tests.browser.evening import card, claim, enter, open_demo

pytestmark = pytest.mark.browser
LIVE = ("eventsource", "fetch")


def press_enter(page, button):
    expect(page.locator("[data-main]")).to_have_text(button)
    expect(page.locator("[data-main]")).to_be_enabled()
    enter(page)


def type_attacks(page, *rolls):
    for number, roll in enumerate(rolls):
        page.locator(".card .die").nth(number).fill(str(roll))


def to_first_melee(page):
    press_enter(page, "Start the battle")
    press_enter(page, "Confirm the tactics")
    page.get_by_role("button", name="Skip to melee").click()
    expect(page.locator("#main")).to_have_text("Resolve melee round 1")


def test_from_the_first_start_to_the_aftermath(device, new_site):
    site, page = new_site, device()
    claim(page, site)
    open_demo(page)
    to_first_melee(page)
    page.get_by_role("button", name="Dice").click()
    page.get_by_role("group", name="Everyone").get_by_label("Rout and fear").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("dialog")).to_have_count(0)

    card(page, "Ford Guard").get_by_role("radio", name="Reckless").check()
    expect(card(page, "Ford Guard")).to_contain_text("hits on 7+")
    type_attacks(page, 21, 20, 2, 2)
    press_enter(page, "Resolve melee round 1")
    expect(page.locator("[aria-invalid=true]")).to_be_focused()
    expect(page.locator(".card .fault")).to_have_text("A d20 shows 1 to 20, not 21.")
    page.evaluate(
        "async () => (await import(document.querySelector('script[src*=main]').src.replace('main', 'live'))).refresh()"
    )
    expect(card(page, "Ford Guard").get_by_label("Attack", exact=True)).to_have_value("21")
    type_attacks(page, 20)
    press_enter(page, "Resolve melee round 1")
    expect(card(page, "Red Fangs")).to_contain_text("12 / 32")
    assert page.evaluate("[document.documentElement, field].every((box) => box.scrollHeight <= box.clientHeight)")

    site.kill("serve")
    site.serve()
    assert site.owner_link is None
    page.reload()
    page.get_by_role("button", name="Undo").click()
    expect(card(page, "Red Fangs")).to_contain_text("32 / 32")
    press_enter(page, "Resolve melee round 1")
    expect(card(page, "Red Fangs")).to_contain_text("12 / 32")

    type_attacks(page, 9, 20, 2, 2)
    press_enter(page, "Resolve melee round 2")
    page.get_by_label("Red Fangs: rout").fill("3")
    press_enter(page, "Use these rolls")
    expect(page.locator(".verdict")).to_contain_text("Victory goes to The Crown")
    press_enter(page, "Apply the aftermath")
    page.get_by_role("link", name="Back to the campaign").click()
    page.get_by_role("link", name="The Crown", exact=True).click()
    expect(page.locator("main")).to_contain_text("2,400")


def test_a_double_click_and_a_second_tab_play_one_round(visit):
    page = visit()
    to_first_melee(page)
    other = page.context.new_page()
    other.route("**/*", lambda route: route.abort() if route.request.resource_type in LIVE else route.fallback())
    other.goto(page.url)
    type_attacks(page, 2, 2, 2, 2)
    page.locator("#main").hover()
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#main")).to_have_text("Resolve melee round 2")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    other.locator("#main").click()
    expect(other.get_by_role("alert")).to_contain_text("nothing was done")
    expect(other.locator("#main")).to_have_text("Resolve melee round 2")


def test_a_siege_on_a_phone_in_french(visit):
    page = visit(390, 844, "fr")
    for link in page.locator(".sections a").evaluate_all("(links) => links.map((link) => link.href)"):
        page.goto(link)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, link
    page.get_by_role("link", name="Batailles").click()
    page.get_by_role("link", name="Siège de Hautpont").click()
    press_enter(page, "Commencer la bataille")
    press_enter(page, "Valider les tactiques")
    expect(page.locator("#main")).to_have_text("Résoudre le round à distance 1")
    card(page, "Archers").get_by_role("button", name=re.compile("^MA")).click()
    expect(page.locator(":popover-open")).to_contain_text("annulé par Vision nocturne")
    page.get_by_role("button", name="Passer à la mêlée").click()
    expect(page.locator("#main")).to_have_text("Résoudre le round de mêlée 1")
    card(page, "Archers").get_by_label("Action").select_option("potions")
    page.get_by_role("button", name="Jouer jusqu’au bout").click()
    expect(page.locator("#main")).to_have_text("Appliquer le bilan")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_army_form_shows_its_figures_while_it_is_typed(visit):
    page = visit()
    page.get_by_role("link", name="Armies").click()
    page.get_by_role("link", name="New army").click()
    page.get_by_label("Size", exact=True).select_option("huge")
    page.get_by_label("CR of one soldier").fill("1/3")
    expect(page.locator("#preview")).to_contain_text("Maximum hp 16")
    page.locator("summary", has_text="Special abilities").click()
    page.get_by_role("searchbox").last.fill("spellcasting highest")
    page.get_by_role("spinbutton", name="Spellcasting").fill("2")
    expect(page.locator("#preview")).to_contain_text("DV 15")


def test_time_passes_on_the_screen_and_stops_for_a_typed_check(visit):
    page = visit()
    page.get_by_role("link", name="Armies").click()
    page.get_by_role("link", name="Ford Guard").click()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Current hp").fill("17")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="The War of the Ford").click()
    page.get_by_role("link", name="a turn").click()
    page.get_by_label("Loyalty check to heal faster").check()
    press_enter(page, "Advance 30 days")
    page.get_by_label("Ford Guard: Loyalty check").fill("20")
    enter(page)
    expect(page.get_by_role("heading", name="1 Desnus")).to_be_visible()
    expect(page.get_by_role("link", name="The Crown: turn 7 is to be played.")).to_be_visible()


def test_a_whole_battle_by_keyboard_with_each_round_read_out(visit):
    page = visit()

    def tab_to(name, key="Enter"):
        for _press in range(150):
            if page.evaluate("(name) => document.activeElement.textContent.trim() === name", name):
                expect(page.locator(":focus")).to_be_enabled()
                return page.keyboard.press(key)
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {name}")

    press_enter(page, "Start the battle")
    press_enter(page, "Confirm the tactics")
    expect(page.locator("#main")).to_contain_text("ranged")
    tab_to("Skip to melee")
    expect(page.locator("#main")).to_have_text("Resolve melee round 1")
    tab_to("Resolve melee round 1")
    expect(page.locator("#announcer[role=status]")).to_contain_text(re.compile("Ford Guard.*Red Fangs"))
    while (label := page.locator("#main").inner_text()) != "Apply the aftermath":
        tab_to(label)
        expect(page.locator("#main")).not_to_have_text(label)
    expect(page.locator("#log")).to_contain_text(re.compile("Victory goes to|Nobody wins"))
    tab_to("Apply the aftermath")
    expect(page.locator("#announcer")).to_contain_text("applied")
