"""The armies of a Kingdom-Manager save, from the file to the campaign's records."""

import pytest

from armies.exporting import stated
from armies.formats.kingdom_manager import armies_of
from armies.importing.services import ImportedArmy, import_armies
from armies.models import Army
from catalogue.models import catalogue_of
from rulesets.core.text import ENGLISH, Refusal
from rulesets.core.visibility import GM
from tests.rulesets.kingdom_building.saves import save, spoiled

PLAIN = {"name": "Pikes", "side": "kingdom", "size": "medium", "cr": 2, "hd": "d10"}


def read(document):
    found, left_out = armies_of(document, "Thornmarch", "Raiders")
    return found, [ENGLISH.translate(each) for each in left_out]


def bring_in(war, document):
    found, notes = read(document)
    import_armies(seat=war.seat, armies=[ImportedArmy(each) for each in found], kinds={"Thornmarch": "kingdom"})
    return notes


def figures(war, name, *keys):
    army = war.army(name)
    found = stated(army, catalogue_of(war.campaign), GM) | {"hp": army.hp}
    return [found[key] for key in keys]


def test_the_samples_armies_join_their_sides_with_their_adjustments_added_to_the_formulas(war):
    assert bring_in(war, save()) == [
        "Border Levy: An army that is defeated or disbanded is left out.",
        "Wolf Riders: “Howl at dusk” is not in the catalogue, and is kept in the notes.",
    ]
    keys = ("side", "acr", "hp", "hp_max", "om", "dv")
    assert figures(war, "Thorn Guard", *keys) == ["Thornmarch", "2", 8, 11, 2 + 2 + 1, 12 + 1]
    assert figures(war, "Fen Militia", *keys) == ["Thornmarch", "1", 5, 5, 1, 11]
    assert figures(war, "Wolf Riders", *keys) == ["Raiders", "2", 11, 11, 2 + 2 + 2, 12 + 2 - 1]
    guard, militia, riders = map(war.army, ("Thorn Guard", "Fen Militia", "Wolf Riders"))
    assert (guard.reserve.name, guard.tactics, guard.abilities, guard.morale) == (
        "Thornwall",
        ["defensive-wall"],
        ["bravery:1"],
        2,
    )
    assert (guard.resources, guard.alignment) == (["improved-armor", "magic-weapons", "ranged-weapons"], "LN")
    assert (militia.cr, militia.arrears, militia.present_morale) == ("1/3", 1, -2)
    assert (riders.status, riders.notes, riders.speed) == ("routed", "Howl at dusk", 3)
    assert riders.resources == ["mounts", "healing-potions", "siege-engines:2"]
    general = guard.commander
    assert (general.name, general.role, general.level, general.charisma, general.ranks) == (
        "Tancred",
        "general",
        6,
        3,
        5,
    )
    assert (general.leadership_feat, general.boons) == (True, ["bloodied-but-unbroken", "hold-the-line"])


def test_what_the_campaign_would_refuse_is_mended_or_left_out_and_reported(war):
    led = {"commander": {"name": "Ode"}, "reserve": "s1"}
    armies = [
        PLAIN | led | {"hp": 99},
        PLAIN | led | {"hp": 0, "morale": -3, "unpaid": True, "tactics": ["standard", "pikeHedge"]},
        PLAIN | {"name": "Mob", "size": "fine", "cr": 0.125},
        PLAIN | {"name": "Dice", "hd": "d7"},
    ]
    assert bring_in(war, save(armies=armies)) == [
        "Pikes: Its hp were changed from 99 to 11.",
        "Pikes: “pikeHedge” is not in the catalogue, and is kept in the notes.",
        "Pikes: A second “Pikes” was named “Pikes 2”.",
        "Pikes: Its hp were changed from 0 to 1.",
        "Pikes: Its commander has no name, or leads another army, and was left out.",
        "Pikes: Its settlement has no building that can house it, so it is not in reserve.",
        "Pikes: Its arrears were left out, since they would disband it at once.",
        "Mob: This army was left out. At this size and CR, the ACR falls below 1/8, which is no army. "
        "Raise one or the other.",
        "Dice: “d7” was not understood as “hd”.",
        "Dice: This army was left out. An army needs a hit die, or else typed maximum hp.",
    ]
    assert sorted(Army.objects.filter(faction__name="Thornmarch").values_list("name", "hp")) == [
        ("Pikes", 11),
        ("Pikes 2", 1),
    ]


def test_ids_that_differ_from_our_slugs_are_matched():
    specials = [{"id": each} for each in ("lowLight", "flurry", "cavalierMount", "auraOfCourage")]
    commander = {
        "name": "Ode",
        "role": "highPriest",
        "boons": ["liveOffLand", "bonusTactic"],
        "bonusTactic": "falseRetreat",
    }
    [army], notes = read(save(armies=[PLAIN | {"specials": specials, "commander": commander}]))
    assert army["abilities"] == ["low-light-vision", "flurry-of-blows", "mount", "aura-of-courage"]
    assert (army["role"], army["boons"], notes) == (
        "high-priest",
        ["live-off-the-land", "bonus-tactic:false-retreat"],
        [],
    )


def test_a_save_with_no_armies_has_none_and_one_with_too_many_is_refused():
    assert read(save(armies=None)) == ([], [])
    with pytest.raises(Refusal, match="the limit is 500"):
        read(save(armies=[PLAIN] * 501))


def test_an_odd_value_in_one_army_costs_no_other():
    document = save()
    assert min(len(read(each)[0]) for each in spoiled(document, document["armies"])) == 2
