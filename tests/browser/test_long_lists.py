import pytest
from playwright.sync_api import expect

from tests.browser.evening import follow, press

pytestmark = pytest.mark.browser

RAISE_FORTY = """
from armies.models import Army
from campaigns.models import Faction
crown = Faction.objects.filter(name="The Crown").latest("pk")
ours = {"campaign": crown.campaign, "faction": crown}
Army.objects.bulk_create(Army(**ours, name=f"Levy {n}", cr="2", hp=9) for n in range(40))
"""


def test_what_is_ticked_stays_through_a_search_and_the_admins_lists_narrow(evening, site):
    gm = evening.gm
    assert site.run("shell", "-c", RAISE_FORTY).returncode == 0
    gm.goto(f"{evening.campaign}battles/new/")
    gm.fill("[name=name]", "Far afield")
    for name in ("Levy 39", "Levy 38"):
        expect(gm.get_by_label(name)).to_have_count(0)
        gm.get_by_role("searchbox", name="Search by").fill(name)
        gm.get_by_label(name).check()
    gm.get_by_role("searchbox", name="Search by").fill("horde")
    expect(gm.locator("#shortlist-count")).to_contain_text("5 of 46 ")
    gm.get_by_label("Red Fangs").check()
    press(gm, "Save")
    expect(gm.get_by_role("article")).to_have_count(3)

    evening.seat("Anna")
    follow(gm, "Armies and link")
    gm.wait_for_selector("[data-ready]")
    for name in ("Levy 9", "Wolf Riders"):
        gm.get_by_role("searchbox").fill(name)
        gm.get_by_label(name).check()
    press(gm, "Save")
    expect(gm.get_by_role("listitem").filter(has_text="Anna")).to_contain_text("Levy 9, Wolf Riders")

    gm.goto(f"{site.address}/admin/armies/unittype/add/")
    abilities = gm.locator(".field-abilities")
    abilities.get_by_role("searchbox").first.fill("darkvision")
    expect(abilities.locator("[data-name]", has_text="Bravery")).to_be_hidden()
    expect(abilities.locator("[data-name]", has_text="Darkvision")).to_be_visible()


APPOINT_SIXTY = """
from campaigns.models import Faction
from commanders.models import Commander
crown = Faction.objects.filter(name="The Crown").latest("pk")
Commander.objects.bulk_create(Commander(campaign=crown.campaign, faction=crown, name=f"Élise {n}") for n in range(60))
"""


def test_a_long_menu_in_groups_is_searched(evening, site):
    gm = evening.gm
    assert site.run("shell", "-c", APPOINT_SIXTY).returncode == 0
    gm.goto(f"{evening.campaign}armies/new/")
    gm.wait_for_selector("[data-ready]")
    gm.locator("[name=commander] + [type=search]").fill("elise 47")
    expect(gm.locator("[name=commander] option:checked")).to_contain_text("Élise 47")
    expect(gm.locator("[name=commander] option:not([hidden])")).to_have_count(1)


def test_searching_an_abilitys_long_menu_chooses_its_value_and_ticks_it(evening):
    gm = evening.gm
    gm.goto(f"{evening.campaign}armies/new/")
    gm.wait_for_selector("[data-ready]")
    gm.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })")
    row = gm.locator(".pick-row:has([data-filter=menu])").first
    row.get_by_role("searchbox").fill("poison")
    expect(row.locator("option:checked")).to_contain_text("Poison")
    expect(row.get_by_role("checkbox")).to_be_checked()


def test_an_imports_preview_is_searched_by_name_alone(evening):
    gm = evening.gm
    gm.goto(f"{evening.campaign}armies/import/")
    block = "Band {}\nLN Medium army of humans\nhp 11; ACR 2\nDV 12; OM +2\n\n"
    gm.fill("[name=text]", "".join(map(block.format, range(40))))
    gm.locator("form:has([name=text]) [type=submit]").last.click()
    gm.wait_for_selector(".imported")
    gm.wait_for_selector("[data-ready]")
    gm.locator("[data-filtered] [data-filter='']").first.fill("band 12")
    expect(gm.locator(".imported:visible")).to_have_count(1)
