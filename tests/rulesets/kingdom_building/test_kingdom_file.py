import json
import re

import pytest
from msgspec.structs import replace

from rulesets.core.text import ENGLISH, Refusal
from rulesets.kingdom_building import entries, land, sheet, state
from rulesets.kingdom_building.files import kingdom_file
from rulesets.kingdom_building.files.writing import as_document, report
from rulesets.kingdom_building.glossary import PURPOSES
from rulesets.kingdom_building.orders import kinds
from rulesets.kingdom_building.orders.carrying_out import RULES
from rulesets.kingdom_building.state import Effect, Item, Ongoing, Rubble
from rulesets.kingdom_building.stock import STOCK
from tests.rulesets.kingdom_building.realm import NEEDED, at, damaged, on_a_map, order, place, plains, realm, town
from tests.site import ROOT

LEAST = {"format": 1, "ruleset": "kingdom-building", "alignment": "neutral"}
SMALL = LEAST | {
    "treasury": 50,
    "leaders": [{"role": role, "name": role.title()} for role in NEEDED],
    "hexes": [{"name": "A1"}, {"name": "B1"}],
    "settlements": [{"name": "Ford", "hex": "A1", "buildings": ["inn", "shrine", "inn"]}],
}
MAP = {"width": 3, "height": 1, "km": 20, "terrain": ".hf", "roads": "2..", "rivers": ".r."}


def played(document):
    return kingdom_file.play_file(json.dumps(document).encode()).kingdom


def one_turn(*actions, **fields):
    return {"turns": [{"actions": actions, "event": "none", "dice": {"stability": [20], "taxes": [1]}} | fields]}


def read_back(kingdom):
    return played(as_document(kingdom, ENGLISH.translate))


def test_only_the_format_the_ruleset_and_the_alignment_are_needed():
    found = report(played(LEAST))
    assert [found[key] for key in ("size", "economy", "loyalty", "stability", "control_dc")] == [0, -16, -9, -2, 20]


def test_damaged_names_the_earliest_buildings_of_the_list():
    kingdom = played(SMALL | {"settlements": [SMALL["settlements"][0] | {"damaged": ["inn"]}]})
    assert [each.damaged for each in kingdom.towns[0].buildings] == [True, False, False]


@pytest.mark.parametrize(("fields", "left"), [({}, ["A1"]), ({"lose": "A1"}, ["B1"])])
def test_the_hex_to_lose_is_by_default_the_last_listed(fields, left):
    assert list(land.claimed(played(SMALL | {"unrest": 12} | one_turn(**fields)))) == left


def test_a_turn_can_turn_its_growth_into_infamy():
    hexes = [{"name": "A1"}, *({"name": str(number)} for number in range(9))]
    kingdom = played(SMALL | {"hexes": hexes} | one_turn({"claim": {"name": "X"}}, renown="infamy"))
    assert (kingdom.fame, kingdom.infamy) == (0, 1)


def test_missing_dice_are_rolled_from_the_seed():
    one, same, other = (report(played(SMALL | {"seed": seed, "turns": [{}] * 6})) for seed in (1, 1, 2))
    assert one == same != other


def test_any_order_can_be_an_action():
    actions = (
        {"order": "found", "hex": "B1", "name": "Mill", "key": "Mill"},
        {"order": "build", "town": "Mill", "building": "house", "site": {"lot": 7}},
        {"order": "demolish", "town": "Ford", "number": 2},
        {"order": "appoint", "leader": "Marshal", "role": "viceroy"},
    )
    kingdom = played(SMALL | one_turn(*actions))
    assert [[(each.slug, each.lots) for each in home.buildings] for home in kingdom.towns] == [
        [("inn", ()), ("inn", ())],
        [("house", (7,))],
    ]
    assert [each.name for each in kingdom.leaders if each.role == "viceroy"] == ["Marshal"]


def test_a_map_gives_its_hexes_their_terrain_and_a_claim_keeps_what_was_listed():
    hexes = [{"name": "a1"}, {"name": "B1", "status": "explored", "features": ["lair"], "improvements": ["road"]}]
    assert played(SMALL | {"map": MAP, "hexes": hexes} | one_turn({"claim": {"name": "b1"}})).hexes == (
        place("A1", "plains", "road"),
        place("B1", "hills", "road", river=True, features=("lair",)),
    )


def test_a_listed_event_goes_on_in_its_settlement():
    document = SMALL | {"events": [{"slug": "plague", "town": "Ford"}]} | one_turn({"build": "house", "in": "Ford"})
    with pytest.raises(Refusal, match="in A1 during the plague"):
        played(document)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"format": 2}, "“2” is not a valid format"),
        ({"ruleset": "kingdom"}, "not a valid ruleset"),
        ({"alignment": "true-neutral"}, "not a valid alignment"),
        ({"treasure": 3}, "unknown field `treasure`"),
        ({"treasury": "3"}, "Expected `int`"),
        ({"unrest": -1}, "Unrest must be from 0"),
        ({"stored_food": -1}, "stored_food must be from 0"),
        ({"options": {"discounts": "all"}}, "'all'"),
        ({"edicts": {"holidays": 2}}, "“2” is not a valid holidays"),
        ({"leaders": [{"role": "jester"}]}, "“jester” is not a valid role"),
        ({"leaders": [{"role": "warden"}] * 2}, "too many warden"),
        ({"leaders": [{"role": "heir", "abilities": {"luck": 1}}]}, "not a valid ability"),
        ({"vacant_until": {"jester": 1}}, "not a valid role"),
        ({"hexes": [{"name": "A1"}] * 2}, "“A1” is listed twice"),
        ({"hexes": [{"name": "A1", "terrain": "lava"}]}, "not a valid terrain"),
        ({"hexes": [{"name": "A1", "improvements": ["mine", "quarry"]}]}, "cannot have all of these: Mine, Quarry"),
        ({"hexes": [{"name": "B1"}]}, "“A1”, which is not a claimed hex"),
        ({"hexes": [{"name": str(number)} for number in range(10_001)]}, "too many hexes"),
        ({"settlements": [{"name": "Ford", "buildings": ["spa"]}]}, "“spa” is not a valid building"),
        ({"settlements": [{"name": "Ford", "damaged": ["inn"]}]}, "no “inn” to be damaged"),
        ({"settlements": [{"name": "Ford", "districts": 10**9}]}, "districts must be from 1 to 40"),
        ({"settlements": [{"name": "Ford", "districts": [{"squatted": [36]}]}]}, "A lot must be from 0 to 35"),
        ({"modifiers": [{"name": "Luck", "luck": 1}]}, "“luck” is not a valid stat"),
        ({"modifiers": [{"name": "Luck", "law": 1, "settlement": "Frod"}]}, "“Frod” is not a valid settlement"),
        ({"modifiers": [{"name": "Luck", "law": 1, "turns": -1}]}, "turns must be from 0"),
        ({"events": [{"slug": "building-demand", "subject": "role:x"}]}, "“role” is not a valid subject"),
        ({"catalogue": [{"kind": "building", "slug": "x", "name": {"en": "X"}, "needs_one_of": ["y"]}]}, "“y” is not"),
        (
            {"catalogue": [{"kind": "event", "slug": "x", "name": {"en": "X"}, "always": {"changes": {"bp": "d"}}}]},
            "amount",
        ),
        ({"map": MAP | {"terrain": "."}}, "does not fit"),
        ({"turns": [{}] * 601}, "too many turns"),
        (one_turn(*[{}] * 20_001), "too many actions"),
        ({"map": MAP} | one_turn({"claim": {"name": "Z9"}}), "Turn 1: “Z9” is not on the map"),
        (one_turn({"claim": {"name": "B1"}}), "Turn 1: B1 has been claimed already"),
        (one_turn({"biuld": "inn", "in": "Ford"}), "Turn 1: An action needs one of these keys"),
        (one_turn({"build": "inn", "in": "Frod"}), "Turn 1: The kingdom has no settlement “Frod”"),
        (one_turn({"order": "appoint", "leader": "Nobody", "role": ""}), "“Nobody” is not a valid leader"),
        (one_turn(withdraw=99), "the treasury holds 48"),
        (one_turn(event="eclipse"), "“eclipse” is not a valid event"),
        (one_turn(lose="C1"), "“C1” is not a valid hex"),
        (one_turn(dice={"stability": [21]}), "A d20 shows 1 to 20, not 21"),
        (one_turn(dice={"luck": [1]}), "“luck” is not a valid purpose"),
        ({"has_ended": True} | one_turn(), "has come to an end"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(fields, reason):
    with pytest.raises(Refusal, match=re.escape(reason)):
        played(SMALL | fields)


def test_a_written_kingdom_reads_back_with_all_that_its_next_turn_needs():
    ford = town(
        at("temple", 7, items=(Item("minor", "minor", "Wand", 750),), discounted=("shrine",)),
        damaged("inn"),
        "bank",
        water="n",
        rubble=(Rubble("park", 0, (0,), 1),),
        finds=(Item("medium"),),
    )
    kingdom = realm(
        catalogue=STOCK.merged([replace(STOCK.buildings["bank"], gives={"economy": 9})]),
        hexes=(*plains(2, "farm"), place("X", status="cleared", hidden=("lair",))),
        towns=(town(name="Free", hex="X", is_free=True), ford),
        edicts={"holidays": "6", "taxation": "heavy"},
        effects=(Effect("event:feud", {"corruption": 1, "loyalty": -1}, "Ford", 1),),
        losses=(Effect("loss:Guard", {"economy": -2}),),
        ongoing=(Ongoing("feud", "Ford", ("B2",), "continuing"),),
        unsettled={"general": 4},
        blighted={"N1": 0},
        next_consumption=150,
        stored_food=2,
        had_event=False,
        xp=3600,
    )
    again = read_back(kingdom)
    assert report(again) == report(kingdom)
    changed = {name for name in state.Kingdom.__struct_fields__ if getattr(again, name) != getattr(kingdom, name)}
    assert changed == {"leaders", "effects", "losses"}
    assert [(each.source, each.turns) for each in again.effects] == [("named:Feud", 1), ("named:loss of Guard", 0)]


def test_roads_built_or_lost_since_the_map_was_painted_are_written():
    kingdom = on_a_map(*(place(name) for name in ("A1", "B2", "C2", "D2")))
    kingdom.map = replace(kingdom.map, roads="1" + kingdom.map.roads[1:])
    built = order(kingdom, kinds.Improve("B2", "road"), kinds.Improve("C2", "highway"), overruled=True).kingdom
    assert [each.improvements for each in read_back(built).hexes] == [(), ("road",), ("highway",), ()]


def test_a_modifier_of_a_settlement_that_is_gone_keeps_only_the_kingdoms_share():
    again = read_back(realm(effects=(Effect("named:Old", {"law": 1, "loyalty": 1}, "gone"),)))
    assert (sheet.total(again, "loyalty").value, report(again)["settlements"]["Ford"]["law"]) == (1, 0)


def test_every_key_of_a_kingdom_file_is_documented():
    page = (ROOT / "docs" / "kingdom-file.md").read_text(encoding="utf-8")
    shapes = (
        *kingdom_file.Written.__subclasses__(),
        *(state.Options, state.Hex, state.Building, state.District, state.Item, state.Rubble, state.Milestones),
        *(state.Ongoing, entries.BuildingType, entries.ImprovementType, entries.EventType, entries.Outcome),
        *(*RULES, kinds.Site),
    )
    keys = {key for shape in shapes for key in shape.__struct_encode_fields__}
    keys |= {shape.__struct_config__.tag for shape in RULES} | set(report(realm())) | set(PURPOSES) - {"own"}
    assert {key for key in keys if f"`{key}`" not in page} == set()


def test_an_action_finds_its_settlement_in_any_letter_case():
    content = json.loads((ROOT / "examples/kingdom-building.json").read_text(encoding="utf-8")) | {"seed": 1}
    shouted = json.dumps(content).replace('"in": "Highbridge"', '"in": " HIGHBRIDGE "')
    assert "HIGHBRIDGE" in shouted
    assert (
        kingdom_file.play_file(shouted.encode()).kingdom.towns
        == kingdom_file.play_file(json.dumps(content).encode()).kingdom.towns
    )
