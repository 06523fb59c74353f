"""The setup of a battle of knights, which names its knights and holds its armies and units."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from armies.models import Knight, knights_catalogue
from battles.engine import start
from battles.models import Battle
from campaigns.models import Faction
from rulesets.core.text import Refusal, Text, phrase
from rulesets.knights import setup as rules
from rulesets.knights import state
from rulesets.knights.state import Army, Homeland, Officer, Opposition


class Unit(Struct, frozen=True, omit_defaults=True):
    leader: Officer = Officer(battle=15)
    followers: int = 20
    battalion: int = 0


class Setup(Struct, frozen=True, omit_defaults=True):
    sides: tuple[str, ...] = ()
    armies: tuple[Army, Army] = (Army(1000), Army(1000))
    units: tuple[Unit, ...] = (Unit(),)
    knights: tuple[tuple[str, int], ...] = ()
    """Each knight's key, with the index of his unit."""
    opposition: Opposition = Opposition()
    homeland: Homeland = ""
    rounds: int = 8


def setup_of(battle: Battle) -> Setup:
    return msgspec.convert(battle.setup, Setup)


def _present(battle: Battle) -> list[tuple[Knight, int]]:
    standing = {each.key: each for each in Knight.standing(battle.campaign)}
    return [(standing[key], unit) for key, unit in setup_of(battle).knights if key in standing]


def initial_state(battle: Battle) -> state.Battle:
    """Build the starting state. A knight who has dropped out leaves his command to one of the GM's officers."""
    setup = setup_of(battle)
    present = _present(battle)
    absent = {key for key, _unit in setup.knights} - {knight.key for knight, _unit in present}
    factions = {faction.key: faction for faction in Faction.current(battle.campaign)}

    def officer(each: Officer) -> Officer:
        return replace(each, knight="") if each.knight in absent else each

    catalogue = knights_catalogue(battle.campaign)
    enemy = setup.opposition
    if not {enemy.ranks, enemy.champion, enemy.commander, enemy.guard} <= catalogue.foes.keys():
        raise Refusal(phrase("One of this battle’s foes has been removed. Edit the setup to choose another."))
    initial = state.Battle(
        tuple(start.side_of(factions[key]) for key in setup.sides if key in factions),
        (setup.armies[0].led_by(officer), setup.armies[1]),
        [
            rules.knight_of(each.key, each.in_rules, each.hp, f"unit-{unit + 1}", chirurgery=each.chirurgery)
            for each, unit in present
        ],
        [
            state.Band(f"unit-{number}", officer(each.leader), each.followers, each.battalion)
            for number, each in enumerate(setup.units, 1)
        ],
        catalogue,
        enemy,
        setup.homeland,
        setup.rounds,
    )
    rules.check_battle(initial)
    return initial


def warnings(battle: Battle) -> list[Text]:
    present = [knight for knight, _unit in _present(battle)]
    unhealthy: list[Text] = [
        phrase("{knight} needs chirurgery, and is not fit to fight.", knight=each.name)
        for each in present
        if each.chirurgery
    ]
    setup = setup_of(battle)
    enemy = Faction.current(battle.campaign).filter(key__in=setup.sides[1:]).first()
    turncoats: list[Text] = [
        phrase("{knight} serves {side}, and would fight against it.", knight=each.name, side=each.faction.name)
        for each in present
        if enemy and each.faction.camp == enemy.camp
    ]
    return start.warnings(battle.campaign, [key for key, _unit in setup.knights], present) + unhealthy + turncoats
