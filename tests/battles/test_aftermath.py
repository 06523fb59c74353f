import pytest
from django.forms.models import model_to_dict

from armies.models import Army
from campaigns.models import Faction, Penalty
from commanders.models import Commander
from tests.visitor import text
from tests.war import HTMX


def finish(war, loser, *rolls):
    table = war.duel()
    table.ask_for("aftermath")
    table.tool("adjust", loser, hp=0)
    table.answer(*rolls)
    return table


def books():
    return [
        model_to_dict(record)
        for model in (Army, Commander, Faction, Penalty)
        for record in model.objects.filter(retired=False)
    ]


def test_a_defeat_reaches_the_campaign_only_when_it_is_applied(war):
    table = finish(war, "Guard", 50)
    assert war.army("Guard").status == "ready"
    table.post("apply")
    aude = war.commander("Aude")
    assert (war.army("Guard").status, war.army("Guard").commander, war.army("Fangs").engaged) == (
        "defeated",
        None,
        False,
    )
    assert (aude.status, aude.captor.name, aude.ransom, aude.times_captured) == ("captured", "The Horde", 4, 1)
    assert [war.faction("Crown").score(name).value for name in ("economy", "loyalty", "stability")] == [25, 22, 24]
    assert war.faction("Horde").xp == 1600


def test_a_victory_records_what_is_owed(war):
    table = finish(war, "Fangs", 9, 8, 99)
    table.post("apply")
    assert (war.army("Guard").morale, war.army("Guard").tactics_owed, war.commander("Aude").boons_owed) == (2, 1, 0)
    assert (war.commander("Grukka").status, Penalty.objects.count()) == ("free", 0)


def test_a_changed_status_brings_its_own_consequences(war):
    table = finish(war, "Guard", 5)
    table.post("amend", {"result0-status": "routed"})
    table.post("apply")
    army = war.army("Guard")
    assert (army.status, army.hp, army.morale, army.commander.name, Penalty.objects.count()) == (
        "routed",
        5,
        0,
        "Aude",
        0,
    )
    assert "It ends routed, with 5 hp and Morale +0." in table.read()


def test_amendments_show_at_once_and_survive_a_reload(war):
    table = finish(war, "Guard", 5)
    assert "Aude is captured." in text(
        table.post("amend", {"result0-fate": "captured", "result0-economy": 0, "xp": 10})
    )
    table.post("apply")
    assert (war.commander("Aude").status, Penalty.objects.get().economy, war.faction("Horde").xp) == ("captured", 0, 10)


@pytest.mark.parametrize(
    ("fields", "message"), [({"result1-hp": 0}, "at least 1 hp"), ({"result0-captor": ""}, "who holds the captive")]
)
def test_a_senseless_amendment_is_refused(war, fields, message):
    table = finish(war, "Guard", 50)
    assert message in text(table.post("apply", fields))
    assert table.battle.status == "over"


def test_morale_minus_five_disbands(war):
    table = finish(war, "Guard", 99)
    table.post("apply", {"result1-morale": -5})
    assert (war.army("Fangs").status, war.commander("Grukka").leads) == ("disbanded", None)


def test_it_is_applied_once(war):
    table = finish(war, "Guard", 50)
    form = table.form()
    table.post("apply")
    assert war.gm.post(table.url("battle-apply"), form, headers=HTMX).status_code == 409
    assert table.post("apply").status_code == 422
    assert (Penalty.objects.count(), war.faction("Horde").xp) == (1, 1600)


def test_undo_takes_all_of_it_back(war):
    table = finish(war, "Guard", 50)
    before = books()
    table.post("apply")
    assert books() != before
    table.post("undo")
    assert (books(), table.battle.status, war.army("Guard").engaged) == (before, "over", True)


def test_undo_is_refused_once_one_of_its_armies_has_changed(war):
    table = finish(war, "Guard", 50)
    table.post("apply")
    war.edit_army("Fangs", morale=2)
    assert "a later entry changed Red Fangs" in text(table.post("undo"))
    war.undo()
    assert table.post("undo").status_code == 200


def test_an_army_spawned_in_battle_joins_the_campaign(war):
    war.edit_army("Trolls", abilities=["create-spawn"])
    table = war.duel("Knights", "Trolls")
    table.tool("adjust", "Knights", hp=1)
    table.resolve({table.order("Trolls", "use-create-spawn"): "spawn"}, Trolls=20, Knights=2)
    table.post("apply")
    brood = war.army("Bridge Trolls 2")
    assert (brood.size, brood.hp, brood.resources, brood.faction.name) == ("tiny", 9, [], "The Horde")
