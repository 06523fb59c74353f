import json
import re
from contextlib import suppress
from itertools import combinations

import pytest

from rulesets.core.hex_map import check_map
from rulesets.core.text import ENGLISH, Refusal
from rulesets.kingdom_building import land
from rulesets.kingdom_building.files.kingdom_file import play_document
from rulesets.kingdom_building.files.kingdom_manager import is_save, read
from rulesets.kingdom_building.files.writing import as_document, report
from rulesets.kingdom_building.state import Milestones, Ongoing, Turn
from rulesets.kingdom_building.stock import STOCK
from tests.rulesets.kingdom_building.realm import difference, figures
from tests.rulesets.kingdom_building.saves import SAMPLE, save, spoiled

BARE = {"leaders": {}, "treasury": 0}
TURNED = "The map was given a quarter turn to fit the grid: its north is now on the left."


def imported(document):
    kingdom, left_out = read(document, STOCK)
    return kingdom, [ENGLISH.translate(each) for each in left_out]


def one_town(**district):
    return BARE | {"size": 1, "settlements": [{"name": "Ford", "districts": [district]}]}


def titled(kingdom):
    return {each.title: each for each in kingdom.hexes}


@pytest.mark.parametrize(
    ("document", "answer"),
    [
        (save(), True),
        (BARE, True),
        (BARE | {"ruleset": "kingdom-building"}, False),
        ({"name": "x"}, False),
        ([], False),
    ],
)
def test_a_save_is_told_from_other_json(document, answer):
    assert is_save(document) == answer


def test_the_sample_has_the_sheet_that_its_parts_add_up_to():
    kingdom, _notes = imported(save())
    found = report(kingdom)
    # Alignment, leaders and vacancies, edicts, land, buildings, modifiers.
    assert found["economy"] == 2 + (4 + 3 - 4) + 2 + (1 + 2 + 1) + (1 + 1 + 2 + 1) + (2 - 1)
    assert found["loyalty"] == 0 + (1 + 3 + 3 - 1) + (2 - 2) + 2 + (1 + 1 + 2) - 1
    assert found["stability"] == 2 + (5 + 3 + 2 + 4) + 1 + (1 + 1) + (1 + 2 + 1 + 1) - 1
    assert [found[key] for key in ("name", "size", "control_dc", "consumption", "treasury", "unrest", "fame")] == [
        *("Thornmarch", 7, 29, 7 + 2 + 3 - 5 - 1, 37, 2, 1)
    ]
    assert (found["settlements"]["Thornwall"]["population"], found["settlements"]["Thornwall"]["defense"]) == (2000, 4)
    assert (kingdom.turn, kingdom.had_event, kingdom.milestones) == (Turn(14), False, Milestones(7, 8, True))


def test_the_sample_says_what_it_left_out():
    assert imported(save())[1] == [
        TURNED,
        "Good Weather: This event is not one that goes on, and was left out.",
        "Not carried over: log.",
    ]


def test_buildings_keep_their_lots_their_damage_and_their_spent_discounts():
    kingdom, _notes = imported(save())
    capital = kingdom.town(kingdom.capital)
    found = {each.slug: each for each in capital.buildings}
    assert (capital.name, capital.districts[0].water, land.claimed(kingdom)[capital.hex].river) == (
        "Thornwall",
        ("s",),
        True,
    )
    assert (found["town-hall"].lots, found["temple"].lots, found["mill"].damaged) == ((14, 15), (18, 24), True)
    assert (found["town-hall"].discounted, found["temple"].discounted) == (("barracks",), ())
    assert (found["city-wall"].border, found["moat"].border, "magical-streetlamps" in found) == ("n", "e", True)


def test_the_map_has_the_terrain_and_an_unexplored_feature_is_hidden():
    kingdom, _notes = imported(save())
    check_map(kingdom.map)
    assert all({*land.painted(each, kingdom.map).improvements} == {*each.improvements} for each in kingdom.hexes)
    assert [land.painted(each, kingdom.map).terrain for each in kingdom.hexes] == [
        each.terrain for each in kingdom.hexes
    ]
    assert (kingdom.map.terrain.count("w"), kingdom.map.rivers.count("r")) == (1, 3)
    assert (titled(kingdom)["Kessel"].status, titled(kingdom)["Kessel"].features) == ("explored", ("free-city",))
    assert [(each.features, each.hidden) for each in kingdom.hexes if each.status == "unexplored"] == [((), ("lair",))]
    assert list(land.claimed(kingdom).values())[-1].improvements == ("mine",)


@pytest.mark.parametrize("origin", [0, 1, -3])
@pytest.mark.parametrize("columns", [range(4), range(5), range(-2, 2)])
def test_each_hex_keeps_its_neighbors_and_gains_none(origin, columns):
    def center(column, row):
        return complex(column * 3**0.5 / 2, row + (column + origin) % 2 / 2)

    centers = {f"{column},{row}": center(column, row) for column in columns for row in range(4)}
    listed = {key: {"status": "claimed", "name": key} for key in centers}
    kingdom, _notes = imported(BARE | {"map": {"active": True, "originC": origin, "hexes": listed}})
    names = {key: each.name for key, each in titled(kingdom).items()}
    for one, other in combinations(centers, 2):
        is_neighbor = names[other] in land.neighbor_names(kingdom, names[one])
        assert is_neighbor == (abs(centers[one] - centers[other]) < 1.01)
    north, south, east = (kingdom.map.find(names[key]) for key in ("0,0", "0,1", "1,0"))
    assert (south.q - north.q, east.r - north.r) == (1, -1)


def test_with_a_map_aqueducts_become_a_modifier():
    assert difference(imported(save())[0], imported(save(features={"aqueduct": 2}))[0]) == {
        "loyalty": 2,
        "stability": 2,
    }


def test_counts_become_hexes_that_suit_their_improvements_and_give_the_same_totals():
    counts = {"farm": 9, "fishery": 2, "mine": 3, "quarry": 2, "sawmill": 2, "road": 9, "highway": 4, "fort": 1}
    counts |= {"watchtower": 2, "aqueduct": 1, "lair": 2, "landmark": 3, "landmarkRoad": 1, "resource": 3, "river": 8}
    bare, _notes = imported(one_town() | {"size": 30})
    kingdom, notes = imported(one_town() | {"size": 30, "features": counts})
    assert difference(bare, kingdom) == {
        "economy": 3 + (3 + 1) + 2 + 3,
        "loyalty": 1 + 3 + 1,
        "stability": 2 + 2 + 1 + 1 + 2 + 2 + 1 + 2,
        "consumption": -18 - 2 + 1,
        "income": 7,
    }
    assert (kingdom.map, kingdom.effects, len(notes), kingdom.towns[0].hex) == (None, (), 1, "1")
    assert all(each.terrain in STOCK.improvements[slug].costs for each in kingdom.hexes for slug in each.improvements)


def test_counts_that_do_not_fit_their_hexes_are_made_up_by_a_modifier():
    kingdom, notes = imported(BARE | {"size": 2, "features": {"mine": 2, "quarry": 1, "lair": 3}})
    assert difference(imported(BARE | {"size": 2})[0], kingdom) == {"economy": 2, "stability": 4, "income": 2}
    assert notes[1:] == [
        "On these hexes, the income from land changes by −1.",
        "The counts do not all fit the hexes. A modifier holds the difference: Stability +2.",
    ]


def test_the_sample_has_the_same_scores_from_its_counts_when_its_map_is_off():
    kingdom, notes = imported(save(map=save()["map"] | {"active": False}))
    assert difference(imported(save())[0], kingdom) == {"income": -1}
    assert "The save’s map is switched off, and was left out." in notes


def test_a_modifier_that_ends_keeps_its_end():
    listed = [{"label": "A", "economy": 1, "until": "next-event"}, {"label": "B", "loyalty": 1, "expiresTurn": 20}]
    assert [each.turns for each in imported(save(modifiers=listed))[0].effects] == [1, 6]


def test_an_event_goes_on_where_it_was_or_else_in_the_capital():
    listed = [("feud", "Greyhill"), ("monsterAttack", "The Old Oak"), ("smugglers", ""), ("squatters", "Atlantis")]
    kingdom, notes = imported(save(events=[{"eventId": slug, "location": where} for slug, where in listed]))
    capital, other = kingdom.towns
    assert kingdom.ongoing == (
        Ongoing("feud", other.key, (other.hex,), "continuing"),
        Ongoing("monster-attack", "", (titled(kingdom)["The Old Oak"].name,), "continuing"),
        Ongoing("smugglers", stage="continuing"),
        Ongoing("squatters", capital.key, (capital.hex,), "continuing", count=2),
    )
    assert (capital.districts[0].squatted, "goes on in the capital" in notes[1]) == ((2,), True)


@pytest.mark.parametrize(
    ("document", "note"),
    [
        (BARE | {"treasury": "lots"}, "“lots” was not understood as “treasury”."),
        (BARE | {"edicts": {"holiday": 5}}, "“5” was not understood as “holiday”."),
        (BARE | {"alignment": {"law": "odd"}}, "“odd” was not understood as “law”."),
        (BARE | {"leaders": {"jester": {"name": "Tom"}}}, "Not carried over: jester."),
        (BARE | {"leaders": {"warden": {"name": "Tom", "skillRanks": 5}}}, "Warden: Not carried over: skillRanks."),
        (BARE | {"government": "republic", "battle": {"round": 1}}, "Not carried over: battle, government."),
        (BARE | {"turn": 3, "turnState": {"phase": "edict"}}, "Turn 3 counts as played"),
        (BARE | {"name": "x" * 81}, "was shortened"),
        (BARE | {"settlements": [{"name": "Écu"}, {"name": "ecu"}]}, "A second “ecu” was named “ecu 2”."),
        (one_town() | {"size": 0}, "Ford has no claimed hex of its own"),
        (one_town(buildings=[{"type": "spa"}]), "Ford: There is no such building: “spa”."),
        (one_town(buildings=[{"type": "inn", "lots": [[6, 0]]}]), "only listed: Inn."),
        (one_town(buildings=[{"type": "temple", "lots": [[0, 5], [1, 0]]}]), "only listed: Temple."),
        (one_town(buildings=[{"type": each, "lots": [[0, 0]]} for each in ("inn", "park")]), "only listed: Park."),
        (one_town(addons={"fountain": 1}), "Ford: Not carried over: fountain."),
        (BARE | {"map": {"active": True, "hexes": {"here": {}}}}, "“here” was not understood as “col,row”."),
        (BARE | {"map": {"active": True, "hexes": {"0,0": {"terrain": "lava"}}}}, "A1: “lava” was not understood"),
        (BARE | {"map": {"active": True, "hexes": {"0,0": {"improvements": ["mine", "quarry"]}}}}, "no room"),
        (BARE | {"events": [{"eventId": "plague"}]}, "plague: Its place was not found, so it was left out."),
    ],
)
def test_what_is_not_understood_is_reported(document, note):
    assert note in " ".join(imported(document)[1])


def test_numbers_may_be_text_and_a_long_waterway_takes_each_of_its_lots():
    kingdom, _notes = imported(
        one_town(buildings=[{"type": "waterway", "lots": [[0, 0], [0, 1]]}]) | {"treasury": "-12"}
    )
    assert (figures(kingdom)["bp"], [each.lots for each in kingdom.towns[0].buildings]) == (-12, [(0,), (1,)])


def test_a_flood_of_faults_is_cut_short():
    notes = imported(one_town(buildings=[{"type": "spa"}] * 1000))[1]
    assert (len(notes), notes[-1]) == (201, "Other things that were left out: 801.")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"ruleset": "kingdom"}, "not a Kingdom-Manager save"),
        ({"settlements": {"s1": {}}}, "“settlements” must be a list."),
        ({"leaders": ["Aude"]}, "“leaders” must be an object."),
        ({"map": {"active": True, "hexes": [{}]}}, "“hexes” must be an object."),
        ({"map": {"active": True, "hexes": {"0,0": {}, "999999,999999": {}}}}, "the limit is 100 hexes each way"),
        ({"map": {"active": True, "cols": 101, "rows": 5}}, "the limit is 100 hexes each way"),
        ({"map": {"active": True, "hexes": dict.fromkeys(map(str, range(10_001)))}}, "too many hexes"),
        ({"size": 10**9}, "too many hexes"),
        ({"settlements": [{}] * 201}, "“settlements”: the limit is 200"),
        ({"settlements": [{"districts": [{}] * 41}]}, "“districts”: the limit is 40"),
        (
            {"settlements": [{"districts": [{"addons": dict.fromkeys(STOCK.buildings, 36)}]}]},
            "buildings: the limit is 2000",
        ),
        ({"settlements": [{"districts": [{"addons": {"cistern": 36}}] * 40}] * 200}, "buildings: the limit is 20000"),
        ({"modifiers": [{}] * 500}, "“modifiers”: the limit is 499"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_save_that_cannot_be_read_is_refused_with_its_cause(fields, reason):
    with pytest.raises(Refusal, match=re.escape(reason)):
        read(BARE | fields, STOCK)


def test_an_odd_value_anywhere_is_reported_or_refused_and_never_a_crash():
    document = save(armies=[])
    read_count = 0
    for each in spoiled(document, document):
        with suppress(Refusal):
            report(imported(each)[0])
            read_count += 1
    assert read_count > 600


def test_the_order_of_a_saves_keys_changes_nothing():
    assert imported(json.loads(SAMPLE, object_pairs_hook=lambda pairs: dict(reversed(pairs)))) == imported(save())


def test_an_imported_kingdom_can_be_written_and_played_on():
    kingdom, _notes = imported(save())
    document = json.loads(json.dumps(as_document(kingdom, ENGLISH.translate)))
    assert report(play_document(document).kingdom) == report(kingdom)
    assert play_document(document | {"seed": 1, "turns": [{}] * 3}).kingdom.turn.number == 17
