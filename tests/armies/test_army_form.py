import pytest

from armies.models import Army
from tests.visitor import filled, text


def sheet(war, name):
    return war.gm.read(war.army(name).get_absolute_url())


def test_the_figures_show_as_the_form_is_typed(war):
    url = war.url("army-new")
    preview = text(war.gm.post(url + "preview/", filled(war.gm.get(url), {"size": "huge", "cr": "1/3", "hit_die": 10})))
    assert [
        each for each in ("ACR 3", "Maximum hp 16", "DV 13", "OM +3", "Consumption 1", "XP 800") if each not in preview
    ] == []
    assert Army.objects.count() == 6


@pytest.mark.parametrize(
    ("fields", "at", "message"),
    [
        ({"size": "fine", "cr": "3"}, "cr", "below 1/8"),
        ({"cr": "3/7"}, "cr", "not a rating"),
        ({"cr": ""}, "cr", "needs a CR"),
        ({"hp": "99"}, "hp", "from 1 to 5, not 99"),
        ({"morale": "5"}, "morale", "less than or equal to 4"),
        ({"name": "ford guard"}, "name", "already taken"),
        ({"abilities": ["mobility"]}, "abilities", "The choices are: plains"),
    ],
)
def test_bad_input_is_named_beside_its_field_and_the_rest_is_kept(war, fields, at, message):
    response = war.gm.submit(war.url("army-new"), {"name": "Levy", "notes": "Kept"} | fields)
    assert response.status_code == 422
    assert message in response.context["form"].errors[at][0]
    assert message in text(response)
    assert filled(response, {})["notes"] == ["Kept"]


def test_an_override_is_a_named_difference_that_can_be_dropped(war):
    war.edit_army("Guard", typed_dv=20, typed_name="Old oath")
    assert "DV 20" in sheet(war, "Guard")
    assert "+4 Old oath" in sheet(war, "Guard")
    war.edit_army("Guard", resources=["magic-armor"])
    assert "DV 21" in sheet(war, "Guard")
    war.edit_army("Guard", dropped=["0"])
    assert "DV 17" in sheet(war, "Guard")


def test_wounds_keep_their_percentage_when_the_maximum_changes(war):
    war.edit_army("Archers", hp=11)
    war.edit_army("Archers", size="huge")
    assert (war.army("Archers").hp, war.army("Archers").hp_max) == (22, 44)


def test_taking_another_armys_commander_moves_them_and_undo_moves_them_back(war):
    war.edit_army("Knights", commander=war.commander("Aude").pk)
    assert (war.army("Guard").commander, war.army("Knights").commander.name) == (None, "Aude")
    war.undo()
    assert (war.army("Guard").commander.name, war.army("Knights").commander) == ("Aude", None)


def test_an_earned_tactic_is_learned_up_to_the_cap(war):
    Army.objects.filter(name="Ford Guard").update(tactics_owed=2)
    for tactic in ("taunt", "full-defense"):
        war.gm.press(war.url("army-learn", war.army("Guard")), war.army("Guard"), choice=tactic)
    assert (war.army("Guard").tactics, war.army("Guard").tactics_owed) == (["defensive-wall", "taunt"], 1)
