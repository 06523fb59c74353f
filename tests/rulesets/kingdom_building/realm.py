"""Kingdoms written briefly.

Unless a test says otherwise, a kingdom is true neutral, has 100 BP, and fills each role whose vacancy costs something
with a leader who adds nothing. Its one hex, B2, holds Ford, which has no buildings. So it has Economy 0, Loyalty 0,
Stability 4, Consumption 2 and a Control DC of 22.
"""

from collections import deque

import pytest
from msgspec.structs import replace

from rulesets.core.dice import Dice
from rulesets.core.events import narrate
from rulesets.core.hex_map import HexMap
from rulesets.core.text import ENGLISH, Refusal
from rulesets.core.visibility import GM
from rulesets.kingdom_building import land, placing, sheet, towns, turn
from rulesets.kingdom_building.glossary import Glossary
from rulesets.kingdom_building.orders.carrying_out import carry_out, reached
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Building, District, Effect, Hex, Kingdom, Leader, Town, Turn
from rulesets.kingdom_building.stock import STOCK
from rulesets.kingdom_building.wordings import WORDINGS

PASS, FAIL = 20, 1
SCORES = ("economy", "loyalty", "stability")
MODIFIERS = ("corruption", "crime", "law", "lore", "productivity", "society")
NEEDED = (
    *("ruler", "councilor", "general", "grand-diplomat", "high-priest"),
    *("magister", "marshal", "spymaster", "treasurer", "warden"),
)


def leader(role, key="", **fields):
    return Leader(key or role, (key or role).title(), role, **fields)


def court(*others, without=()):
    """Fill the needed roles, but for those of these leaders and those left vacant."""
    taken = {*without, *(each.role for each in others)}
    return (*(leader(role) for role in NEEDED if role not in taken), *others)


def place(name, terrain="plains", *improvements, **fields):
    return Hex(name, terrain, improvements=improvements, **fields)


def plains(count, *improvements, **fields):
    """Make this many hexes, of which the first is B2."""
    return tuple(place(f"N{number}" if number else "B2", "plains", *improvements, **fields) for number in range(count))


def at(slug, lot, **fields):
    return Building(0, slug, lots=placing.footprint(STOCK.buildings[slug], lot), **fields)


def damaged(slug):
    return Building(0, slug, damaged=True)


def town(*buildings, name="Ford", water=(), **fields):
    found = Town(name, name, **{"hex": "B2", "districts": (District(tuple(water)),)} | fields)
    for each in buildings:
        found = towns.with_building(found, Building(0, each) if isinstance(each, str) else each)
    return found


def modifier(**gives):
    return (Effect("named:Charter", gives),)


def realm(*buildings, **fields):
    usual = {"treasury": 100, "leaders": court(), "hexes": plains(1), "towns": (town(*buildings),), "capital": "Ford"}
    kingdom = Kingdom(**{"catalogue": STOCK} | usual | fields)
    kingdom.milestones = reached(kingdom)
    return kingdom


def on_a_map(*places, **fields):
    """Put a kingdom on 8 by 6 hexes of plains. B2's neighbors are A2, C2, B1, C1, B3 and C3."""
    letters = {"plains": ".", "hills": "h", "forest": "f", "mountains": "m", "marsh": "s", "desert": "d", "water": "w"}
    by_name = {each.name: each for each in places}
    grid = [by_name.get(label, Hex(label)) for label in (each.label for each in HexMap.blank(8, 6).grid.hexes())]
    painted = replace(
        HexMap.blank(8, 6),
        terrain="".join(letters[each.terrain] for each in grid),
        rivers="".join("r" if each.river else "." for each in grid),
    )
    return realm(hexes=places, map=painted, **fields)


def figures(kingdom):
    """Read the sheet, with the modifiers of the first settlement."""
    first = kingdom.towns[0] if kingdom.towns else Town("", "")
    bonuses = (*(f"{score}_checks" for score in SCORES), "continuing_checks")
    return {
        **{stat: sheet.total(kingdom, stat).value for stat in (*SCORES, "income", *bonuses)},
        **{stat: towns.stat(kingdom, first, stat).value for stat in (*MODIFIERS, "defense")},
        **{stat: sheet.renown(kingdom, stat).value for stat in ("fame", "infamy")},
        "consumption": sheet.consumption(kingdom).value,
        "size": sheet.size(kingdom),
        "unrest": kingdom.unrest,
        "bp": kingdom.treasury,
    }


def difference(before, after):
    old, new = figures(before), figures(after)
    return {stat: new[stat] - old[stat] for stat in new if new[stat] != old[stat]}


class Script(Dice):
    """Dice by purpose. A die that is not listed fails the test, but for a random pick, which takes the first option."""

    def __init__(self, listed):
        super().__init__()
        self.left = {purpose.replace("_", "-"): deque(values) for purpose, values in listed.items()}

    def value_of(self, die):
        if not self.left.get(die.purpose):
            assert die.purpose == "chance", f"An unexpected {die.label} for {die.purpose}"
            return die.showing(1, typed=False)
        return die.showing(self.left[die.purpose].popleft(), typed=True)


class Result:
    def __init__(self, before, play):
        assert not any(play.dice.left.values()), f"Dice that were not rolled: {play.dice.left}"
        self.play, self.kingdom = play, play.kingdom
        self.changes = difference(before, play.kingdom)
        self.going_on = [each.slug for each in play.kingdom.ongoing if each.stage == "continuing"]
        self.claimed = set(land.claimed(play.kingdom))
        self.cost = before.treasury - play.kingdom.treasury
        self.log = " ".join(log_of(play))

    @property
    def buildings(self):
        return [each.slug for each in self.kingdom.towns[0].buildings]

    @property
    def check_bonuses(self):
        return [event.facts["bonus"].value.value for event in self.play.events if event.kind.startswith("check-")]


def log_of(play):
    lines = narrate(play.events, WORDINGS, Glossary(play.kingdom.catalogue), GM)
    return [ENGLISH.translate(text) for line in lines for text in (line.headline, *line.details)]


def _in_phase(kingdom, phase):
    """Return a copy in this phase: of its open turn, or else of the next."""
    kingdom = getattr(kingdom, "kingdom", kingdom).fork()
    if not kingdom.turn.phase:
        kingdom.turn = Turn(kingdom.turn.number + 1, phase, sheet.size(kingdom), sheet.size(kingdom))
    kingdom.turn = replace(kingdom.turn, phase=phase)
    return kingdom


def phase(name, kingdom, answers=None, *, attended=False, **dice):
    """Play one phase of a kingdom, or of an earlier result's."""
    before = _in_phase(kingdom, name)
    play = Play(before.fork(), Script(dice), answers or {}, is_attended=attended)
    turn.play_phase(play)
    return Result(before, play)


def event(kingdom, slug="none", checks=(), amounts=(), chance=(), answers=None, **more):
    answers = {"event": slug} | (answers or {})
    return phase("event", kingdom, answers, event_check=checks, event_amount=amounts, chance=chance, **more)


def order(kingdom, *orders, overruled=False, setup=False, **dice):
    before = _in_phase(kingdom, "edicts")
    play = Play(before.fork(), Script(dice), is_setup=setup)
    for each in orders:
        carry_out(play, each, overruled=overruled)
    return Result(before, play)


def refusal(kingdom, *orders, **more):
    """Return the reason why the last of these orders is refused."""
    earlier = order(kingdom, *orders[:-1], **more)
    with pytest.raises(Refusal) as raised:
        order(earlier, orders[-1], **more)
    return str(raised.value)
