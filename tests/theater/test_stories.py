"""The chronicle as history, and the overview's warnings with their cures."""

from bs4 import BeautifulSoup

from tests.visitor import link


def latest(war):
    page = BeautifulSoup(war.gm.get(war.url("chronicle")).text, "html.parser")
    return " ".join(page.select_one(".story").text.split())


def next_step(war):
    page = BeautifulSoup(war.gm.get(war.url("overview")).text, "html.parser")
    return " ".join(page.select_one(".next-step > p").text.split())


def test_a_ransom(war):
    war.set(war.army("Guard"), commander=None)
    war.set(war.commander("Aude"), status="captured", captor=war.faction("Horde"), ransom=1)
    war.act("commander", war.commander("Aude"), "ransom")
    assert latest(war) == "The Crown paid 1 BP to ransom Aude."


def test_a_purchase_a_command_and_an_expense(war):
    war.do("Guard", "buy", resource="improved-weapons")
    assert latest(war) == "The Crown paid 10 BP to equip Ford Guard: Improved weapons."
    war.do("Heron", "assign", commander=war.commander("Perrin").pk)
    assert latest(war) == "Perrin took command of Knights of the Heron."
    war.fund(45)
    assert latest(war) == "The Crown spent 5 BP. Arranged"


def test_a_battle_names_its_winner_and_its_losses(war):
    table = war.duel()
    table.tool("adjust", "Fangs", hp=0)
    table.post("apply")
    assert latest(war).startswith("The Crown won Duel. Defeated: Red Fangs.")


def test_namesakes_are_told_apart(war):
    war.edit_army("Fangs", name="Ford Guard")
    assert "Ford Guard (The Horde) · Name" in war.gm.read(war.url("chronicle"))
    entry = war.campaign.chronicleentry_set.first()
    assert "Ford Guard (The Crown) Ford Guard (The Horde)" in war.gm.read(war.url("chronicle-act", entry, "correct"))


def test_pay_twice_cures_its_warning_in_one_press(war):
    page = war.gm.get(war.url("overview"))
    assert link(page, "Assign a commander").startswith(war.url("army-act", war.army("Heron"), "assign"))
    action = BeautifulSoup(page.text, "html.parser").select_one("form[action*=pay-twice]")["action"]
    after = war.gm.press(action, war.army("Heron"))
    assert (after.request["PATH_INFO"], war.army("Heron").pays_twice) == (war.url("overview"), True)
    assert "no commander" not in after.text


def test_the_next_step_follows_the_campaign(war):
    assert next_step(war) == "Battle of the Ford is ready to fight."
    war.set(war.army("Guard"), arrears=3)
    assert next_step(war) == "Ford Guard: owed 3 BP."
    war.duel()
    assert next_step(war) == "Duel is under way."
