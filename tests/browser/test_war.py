"""A GM and a player fight a war with stakes, from a levy to an occupied town."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.evening import Evening, enter, follow, open_demo, press

pytestmark = pytest.mark.browser


def wait_until_pay_day(gm, campaign):
    """Advance to the week's end, or until something stops time."""
    gm.goto(campaign)
    days = re.search(r"Pay is due in (\d)", gm.locator("main").inner_text())[1]
    gm.goto(f"{campaign}time/?days={days}")
    until = gm.locator("h1 small").inner_text().split("→ ")[1]
    gm.get_by_role("button", name="Advance").click()
    expect(gm.locator(".next-step")).to_be_visible()
    expect(gm.locator("main")).to_contain_text(until)


def test_from_a_levy_through_a_siege_to_an_occupied_town_and_back(device, site):
    gm = device()
    gm.context.add_cookies(site.owners_cookies)
    gm.goto(site.address)
    if gm.locator("html").get_attribute("lang") != "en":
        gm.locator("button[name=language]").click()
    evening = Evening(open_demo(gm, "kingdom"), device)
    campaign = evening.campaign
    gm.goto(f"{campaign}fog/")
    gm.get_by_role("button", name="Scouts’ reports").click()
    anna = evening.seat("Anna", "Ford Levy")

    # The demo's siege is lifted, so that this one is laid from the start. The town has food for a long one.
    gm.goto(f"{campaign}war/")
    follow(gm, "Saltmarket")
    town = gm.url
    press(gm, "Lift the siege")
    follow(gm, "Edit the settlement")
    gm.fill("[name=stores]", "9")
    press(gm, "Save")
    gm.goto(f"{campaign}kingdom/")
    gm.goto(gm.url.replace("kingdoms", "factions") + "do/adjust/")
    gm.fill("[name=amount]", "200")
    gm.fill("[name=reason]", "A loan")
    press(gm, "Confirm")

    anna.goto(f"{campaign}war/")
    follow(anna, "Raise a levy")
    anna.wait_for_selector("[data-ready]")
    anna.select_option("[name=size]", "large")
    expect(anna.locator("#terms")).to_contain_text("Unrest 1 to 2")
    anna.fill("[name=name]", "Anna’s Own")
    press(anna, "Propose this levy")
    gm.goto(f"{campaign}war/")
    press(gm, "Approve")
    expect(anna.locator("main")).to_contain_text("Due on 8 Gozran")

    gm.goto(f"{campaign}time/?days=7")
    gm.get_by_label("Loyalty check to muster a levy").check()
    gm.get_by_role("button", name="Advance").click()
    expect(gm.locator("input.die")).to_have_count(2)
    for die in gm.locator("input.die").all():
        die.fill("20")
    enter(gm)
    expect(gm.locator(".next-step")).to_be_visible()

    gm.goto(f"{campaign}armies/")
    levy = gm.get_by_role("link", name="Anna’s Own").get_attribute("href").split("/")[-2]
    gm.goto(f"{campaign}map/?force={levy}&deed=march&to=D7")
    gm.locator("button[formmethod=post], form[method=post] button.main").first.click()
    wait_until_pay_day(gm, campaign)

    gm.goto(town)
    expect(gm.get_by_label("Anna’s Own")).to_be_checked()
    press(gm, "Besiege")
    follow(gm, "Add a mission")
    follow(gm, "Capture the general")
    press(gm, "Save")
    expect(gm.locator(".mission-odds")).to_contain_text("%", timeout=60_000)
    gm.get_by_role("button", name="Won").click()
    anna.goto(town)
    expect(anna.locator("main")).to_contain_text("Mission won: Capture the general.")

    for _week in range(3):
        wait_until_pay_day(gm, campaign)
    expect(anna.locator(".gauges dd").first).to_have_text("3")
    expect(anna.locator(".gauges dd").nth(2)).to_have_text("?")

    gm.goto(town)
    press(gm, "Assault")
    press(gm, "Start the battle")
    gm.wait_for_selector("[data-ready]")
    gm.get_by_role("article", name="Iron Jaws").get_by_role("button", name="Adjust").click()
    gm.fill("dialog [name=hp]", "0")
    press(gm, "Apply")
    press(gm, "Apply the aftermath")
    gm.get_by_role("button", name="Occupy").first.click()
    expect(gm.locator("h1")).to_contain_text("The Crown")
    expect(anna.locator("h1")).to_contain_text("The Crown")

    press(gm, "Undo")
    expect(anna.locator("main")).to_contain_text("Saltmarket has fallen to The Crown.")
    expect(gm.locator("h1")).to_contain_text("The Horde")
