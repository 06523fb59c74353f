from commanders.models import Commander
from tests.visitor import text


def learn(war, name, boon, **extra):
    commander = war.commander(name)
    return text(war.gm.press(war.url("commander-learn", commander), commander, choice=boon, **extra))


def test_a_new_commander_shows_their_leadership_and_is_warned_of_caps(war):
    fields = {"boons": ["loyalty", "bonus-tactic"], "boons.bonus-tactic": "taunt"}
    page = text(war.gm.submit(war.url("commander-new"), fields, name="Ysa", level=1, charisma=1, leadership_feat="on"))
    assert "Leadership 5" in page
    assert "earns at most 1" in page
    assert "Loyalty is normally learned at Leadership 6" in page
    assert war.commander("Ysa").boons == ["loyalty", "bonus-tactic:taunt"]


def test_an_earned_boon_needs_its_leadership_and_room_under_the_cap(war):
    Commander.objects.filter(name="Perrin").update(boons_owed=2, level=4)
    assert "not a valid boon" in learn(war, "Perrin", "loyalty")
    assert "no room for it" in learn(war, "Perrin", "defensive-tactics")
    learn(war, "Perrin", "merciless")
    assert (war.commander("Perrin").boons, war.commander("Perrin").boons_owed) == (["triage", "defensive-tactics"], 1)


def test_a_leader_picks_one_boon_of_the_role_whatever_their_leadership(war):
    Commander.objects.filter(name="Perrin").update(role="ruler", level=1, ranks=15)
    assert "The choices are: bloodied-but-unbroken, loyalty." in learn(war, "Perrin", "merciless", of_role=1)
    learn(war, "Perrin", "loyalty", of_role=1)
    learn(war, "Perrin", "bloodied-but-unbroken", of_role=1)
    assert war.commander("Perrin").boons == ["triage", "loyalty"]


def test_a_commander_who_leads_an_army_cannot_be_marked_dead(war):
    response = war.gm.submit(war.url("commander-edit", war.commander("Aude")), status="killed")
    assert "Aude leads Ford Guard" in text(response)
    assert war.commander("Aude").status == "free"
