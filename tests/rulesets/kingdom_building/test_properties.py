"""Random orders and rolled events, over many turns."""

import json
from random import Random

import pytest

from rulesets.core.dice import Dice
from rulesets.core.text import ENGLISH
from rulesets.kingdom_building import land, sheet, turn
from rulesets.kingdom_building.files.kingdom_file import play_document
from rulesets.kingdom_building.files.writing import as_document, report
from rulesets.kingdom_building.orders import kinds
from rulesets.kingdom_building.orders.carrying_out import RULES
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import BORDERS, Kingdom, Leader, Options
from rulesets.kingdom_building.stock import STOCK
from rulesets.kingdom_building.tables import EDICTS, ROLES
from rulesets.kingdom_building.validation import check_kingdom, check_seats
from tests.rulesets.kingdom_building.realm import court, figures, log_of, modifier, on_a_map, place, realm, town

LABELS = [f"{column}{row}" for column in "ABCDEF" for row in range(1, 5)]
TERRAINS = ("plains", "plains", "hills", "forest", "marsh", "desert", "mountains", "water")
FEATURES = ((), (), ("resource",), ("ruin", "building"), ("lair", "landmark"), ("free-city",))
TURNS = 24


def founded(random, has_map):
    places = [
        place(
            name,
            random.choice(TERRAINS),
            status="claimed" if name[0] in "BCD" else "cleared",
            river=random.random() < 0.4,
            features=random.choice(FEATURES),
            has_leader=random.random() < 0.2,
        )
        for name in LABELS
    ]
    fields = {
        "towns": (town("house", "temple", "shop", "granary"), town("foundry", "tenement", name="Mill", hex="D3")),
        "leaders": (*court(), Leader("a", "A", player_character=True), Leader("b", "B")),
        "effects": modifier(**dict.fromkeys(("economy", "loyalty", "stability"), random.randint(20, 30))),
        "options": Options(
            event_effects=random.choice(("turn", "lasting")), discounts=random.choice(("one", "each-type"))
        ),
        "treasury": 300,
    }
    return on_a_map(*places, **fields) if has_map else realm(hexes=tuple(places), **fields)


def orders(random, kingdom):
    """Make one order of each kind. Many are ones that the rules refuse."""
    pick = random.choice
    name, home = pick(LABELS), pick(kingdom.towns)
    key, number = home.key, random.randint(0, home.last_id)
    site = kinds.Site(pick((0, 0, 1)), pick((None, random.randrange(36))), pick((True, False)), pick(BORDERS))
    edict = pick(list(EDICTS))
    upgrades = [each.slug for each in STOCK.buildings.values() if home.count(each.upgrade_of)] or ["temple"]
    return [
        kinds.Claim(name),
        kinds.Abandon(name),
        kinds.Improve(name, pick(list(STOCK.improvements))),
        kinds.PrepareSite(name),
        kinds.Found(name, f"Town {number}", f"town-{number}"),
        kinds.AddDistrict(key),
        kinds.MoveCapital(key),
        kinds.Build(key, pick(list(STOCK.buildings)), site, pick(("", "", "", "magic", "ruin", "salvage", "standing"))),
        kinds.Upgrade(key, pick(upgrades)),
        kinds.Place(key, number, site),
        kinds.Demolish(key, number),
        kinds.Repair(key, pick([each.id for each in home.buildings if each.damaged] or [number])),
        kinds.Issue(edict, pick(list(EDICTS[edict]))),
        kinds.Appoint(pick(kingdom.leaders).key, pick(("", *ROLES))),
        kinds.Muster(3, pick((True, False))),
        kinds.Withdraw(1),
        kinds.Deposit(random.randint(1, 50_000)),
        kinds.SellItem(key, 8000),
        kinds.EmptySlot(key, number, 0, pick(("sold", "bought", "cleared"))),
    ]


def play_a_turn(random, kingdom):
    answers = {"feast-1": "attend", "demand-1": "suppress", "assassin-1": "dies", "help-2": "party"}
    play = Play(kingdom.fork(), Dice(random=random), answers if random.random() < 0.5 else {})
    # So that most turns have an event, and most kingdoms last.
    play.kingdom.had_event = False
    play.kingdom.unrest = min(kingdom.unrest, random.choice((0, 2, 12, 20)))
    plan = [(each, random.random() < 0.3) for _round in range(2) for each in random.sample(orders(random, kingdom), 5)]
    turn.open_turn(play.kingdom)
    turn.play_unattended(play, plan)
    return play


def test_every_kind_of_order_is_tried():
    assert {type(each) for each in orders(Random(0), realm())} == set(RULES)


@pytest.mark.parametrize("has_map", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_random_turns_leave_a_valid_kingdom_whose_payments_add_up(seed, has_map):
    random = Random(f"{seed} {has_map}")
    kingdom = founded(random, has_map)
    for _turn in range(TURNS):
        sheet_before = figures(kingdom)
        play = play_a_turn(random, kingdom)
        after = play.kingdom
        check_kingdom(after)
        check_seats(after)
        assert sum(each.amount for each in play.payments) == after.treasury - kingdom.treasury
        assert figures(kingdom) == sheet_before
        uncached = Kingdom(**{name: getattr(after, name) for name in Kingdom.__struct_fields__})
        assert figures(after) == figures(uncached)
        assert all((each.hex in land.claimed(after)) != each.is_free for each in after.towns)
        assert [line for line in log_of(play) if "?" in line] == []
        if (kingdom := after).has_ended:
            break
    again = play_document(json.loads(json.dumps(as_document(kingdom, ENGLISH.translate)))).kingdom
    assert (report(again), sheet.consumption_due(again).value) == (
        report(kingdom),
        sheet.consumption_due(kingdom).value,
    )
