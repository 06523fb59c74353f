import json

import pytest

from armies.bestiary import index, search
from armies.unit_types.stock import STOCK_FILE
from rulesets.core.dice import SimulationDice
from rulesets.core.sides import Side
from rulesets.kingdom.army.army import Army
from rulesets.kingdom.battle.state import Battle
from rulesets.kingdom.bestiary.classes import CLASSES, LEVELS, RACES
from rulesets.kingdom.bestiary.creature import hexes_a_day
from rulesets.kingdom.bestiary.soldiers import sizes_for
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.odds.matchups import Contingent, Encounter, build_battle
from rulesets.kingdom.ruleset import KINGDOM
from tests.visitor import filled, link, text

FIELD = Battle((Side("a", "A", "azure", "cross"), Side("b", "B", "gules", "cross")), [], STOCK)


def fights(key):
    """Play an army of these soldiers against archers of its own CR, and return the rounds that it took."""
    army = index.soldiers_of(key).as_army("Ours", "medium")
    foe = Army("Theirs", "medium", army.cr, 10, ranged=True, resources=("magic-weapons",))
    battle = build_battle(Encounter(FIELD, (Contingent("a", army), Contingent("b", foe))))
    return KINGDOM.run_out(battle, {}, SimulationDice()).rounds


def test_every_creature_makes_a_legal_army_that_plays_a_battle():
    assert len(index.creatures()) == 1165
    assert [key for key in index.creatures() if not fights(key)] == []


def test_every_race_and_class_makes_one_too():
    keys = [index.class_key("human", calling, level) for calling in CLASSES for level in LEVELS]
    keys += [index.class_key(race, calling, 1) for race in RACES for calling in ("commoner", "cleric")]
    assert [key for key in keys if not fights(key)] == []


@pytest.mark.parametrize(
    ("key", "abilities", "unused"),
    [
        ("troll", "darkvision low-light-vision regeneration:5 rend scent", ()),
        (
            "wyvern",
            "darkvision flight grab immunity:paralysis low-light-vision poison rake scent",
            ("immune to sleep",),
        ),
        ("human-skeleton", "darkvision mindless undead", ("immune to cold", "DR 5/bludgeoning")),
        ("human_fighter_6", "armor-training bravery:2 weapon-specialization", ()),
        ("elf_wizard_5", "low-light-vision spellcasting:3", ()),
        ("goblin_cleric_1", "channel-negative-energy darkvision spellcasting:1", ()),
    ],
)
def test_abilities_follow_from_traits_and_the_rest_are_listed(key, abilities, unused):
    soldiers = index.soldiers_of(key)
    assert (soldiers.army.abilities, soldiers.unused) == (tuple(abilities.split()), unused)


def test_a_dragon_breathes_frightens_and_casts():
    has = set(index.soldiers_of("adult-red-dragon").army.abilities)
    assert {"breath-weapon", "fear", "flight", "spell-resistance", "spellcasting:3", "immunity:burn"} <= has
    assert "significant-defense" not in has
    assert "significant-defense" in index.soldiers_of("ancient-red-dragon").army.abilities


def test_speed_and_size_follow_the_books_tables():
    assert [hexes_a_day(feet) for feet in (0, 15, 20, 30, 40, 50, 60, 90)] == [0, 1, 1, 2, 2, 3, 3, 6]
    assert [sizes_for(heads) for heads in (50, 75, 5000)] == [["small"], ["small", "medium"], ["colossal"]]


def test_the_books_sample_armies_have_the_cr_hit_die_and_type_that_the_bestiary_gives():
    kinds = set()
    for sample in json.loads(STOCK_FILE.read_text(encoding="utf-8")):
        if sample["key"] != "stock-tarrasque":
            kinds.add(key := search.sure_match(search.find(sample["creature"])))
            army = index.soldiers_of(key).army
            figures = ("cr", "hit_die", "creature_type")
            assert [getattr(army, name) for name in figures] == [sample[name] for name in figures], sample["key"]
    assert len(kinds) == 29


@pytest.mark.parametrize(
    ("typed", "groups"),
    [
        ("200 ogres and 50 hill giants", [("ogre", 200, ""), ("hill-giant", 50, "")]),
        ("Giant, Hill 50", [("hill-giant", 50, "")]),
        ("adult red dragon", [("adult-red-dragon", None, "")]),
        ("a troll, 1,000 skeletons; wolves x25", [("troll", 1, ""), ("human-skeleton", 1000, ""), ("wolf", 25, "")]),
        ("50 géants des collines et 2 000 hommes d'armes", [("hill-giant", 50, ""), ("human_warrior_1", 2000, "")]),
        ("100 gobelins montés sur des worgs", [("goblin", 100, "des worgs")]),
        ("100 3rd-level dwarven fighters on horseback", [("dwarf_fighter_3", 100, "horse")]),
        ("half-orc barbarian 2", [("half-orc_barbarian_2", None, "")]),
        ("Nains guerriers de niveau 4", [("dwarf_fighter_4", None, "")]),
        ("two hundred orcs led by a hill giant", [("orc", 200, ""), ("hill-giant", 1, "")]),
        ("100 ogres 50 trolls", [("ogre", 100, ""), ("troll", 50, "")]),
        ("2 armies of 100 gnolls, 3x100 orcs", [("gnoll", 100, ""), ("orc", 100, "")]),
        ("100 goblin wolf riders", [("goblin", 100, "wolf")]),
        ("dragon", [(None, None, "")]),
        ("fighter 21", [(None, None, "")]),
    ],
)
def test_groups_are_read_as_a_gm_types_them(typed, groups):
    read = [(search.sure_match(search.find(each.words)), each.heads, each.mount) for each in search.groups_in(typed)]
    assert read == groups


def test_every_creature_is_found_first_under_each_of_its_names():
    for key, creature in list(index.creatures().items())[::9]:
        for name in filter(None, (creature.name, creature.plural, creature.name_fr, creature.plural_fr)):
            assert search.Match(key, is_exact=True) in search.find(name)[:2], name


def test_a_name_and_a_count_give_the_army(war):
    found = war.gm.get(war.url("bestiary"), {"q": "hill giant", "heads": 50})
    address = link(found, "Small (50) · ACR 5")
    assert war.gm.post(address, filled(war.gm.get(address), {})).status_code == 302
    army = war.army("Hill giants")
    assert (army.size, army.cr, army.hit_die, army.alignment, army.ranged, army.hp) == ("small", "7", 8, "CE", True, 22)
    assert "rock-throwing" in army.abilities


def test_a_count_between_two_sizes_asks_which_and_the_templates_search_finds_creatures(war):
    said = text(war.gm.get(war.url("library"), {"q": "75 trolls"}))
    assert "75 is between two sizes. Which is it?" in said
    assert "Small (50) · ACR 3 Medium (100) · ACR 5" in said
    assert "too few to make an army" in text(war.gm.get(war.url("bestiary"), {"q": "a goblin"}))


def test_mounts_come_from_the_bestiary_and_what_has_no_effect_is_noted(war):
    address = link(war.gm.get(war.url("bestiary"), {"q": "100 skeletons on ankhegs"}), "Medium (100) · ACR 3")
    war.gm.post(address, filled(war.gm.get(address), {}))
    army = war.army("skeletons")
    assert (army.mount_cr, army.resources) == ("3", ["mounts"])
    assert army.notes == "No effect in mass combat: immune to cold, DR 5/bludgeoning."
    war.do("Fangs", "buy", resource="mounts", mount="worg", overruled="on")
    assert war.army("Fangs").mount_cr == "2"


def test_an_unknown_creature_has_no_page(war):
    assert [war.gm.get(war.url("soldiers", key)).status_code for key in ("nobody", "elf_wizard_21")] == [404, 404]
