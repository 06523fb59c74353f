import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_fair_fight_with_monsters_is_three_presses_from_the_overview_and_one_more_to_prepare(evening):
    gm = evening.gm
    gm.goto(evening.campaign)
    gm.get_by_role("link", name="Build an encounter").click()
    box = gm.get_by_label("The enemy: creatures")
    box.fill("200 ogres and 50 hill giants")
    box.press("Enter")
    expect(gm.locator("#reckoning .verdict")).to_contain_text("Easy", timeout=30_000)
    expect(box).to_have_value("")
    gm.get_by_role("button", name="Make it 60/40").click()
    gm.locator(".offer").first.click(timeout=60_000)
    expect(gm.locator("#reckoning .verdict")).to_contain_text("Fair", timeout=30_000)
    gm.get_by_role("button", name="Prepare this battle").click()
    expect(gm.get_by_role("heading", level=1)).to_contain_text("Battle of")


def test_rows_change_in_place_and_the_address_follows(evening):
    gm = evening.gm
    gm.goto(f"{evening.campaign}battles/encounter/")
    gm.locator("[name=b-pick]").select_option(label="Gnoll Army")
    expect(gm.locator("#row-b1")).to_contain_text("ACR 1")
    gm.get_by_label("The enemy: creatures").fill("50 tro")
    gm.locator("[name=b1-size]").select_option("huge")
    expect(gm.locator("#row-b1")).to_contain_text("ACR 5")
    expect(gm.get_by_label("The enemy: creatures")).to_have_value("50 tro")
    gm.get_by_role("button", name="Take out · Ford Guard").click()
    expect(gm.locator(".contingent")).to_have_count(3)
    gm.reload()
    expect(gm.locator(".contingent")).to_have_count(3)
    expect(gm.locator("#row-b1")).to_contain_text("ACR 5")


def test_searching_the_menu_adds_nothing_until_enter(evening):
    gm = evening.gm
    gm.goto(f"{evening.campaign}battles/encounter/")
    gm.wait_for_selector("[data-ready]")
    before = gm.locator(".contingent").count()
    search = gm.locator("[name=b-pick] + [type=search]")
    search.press_sequentially("gnoll", delay=100)
    search.press("Enter")
    expect(gm.locator("#row-b1")).to_contain_text("Gnoll")
    expect(gm.locator(".contingent")).to_have_count(before + 1)
