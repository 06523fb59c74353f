"""A prepared battle of divisions names those that fight and those that are on their way."""

import msgspec
from msgspec import Struct

from armies.models import Division, General, numbers_of
from battles import engaging
from battles.models import Battle
from campaigns.models import Faction
from rulesets.divisions import setup as rules
from rulesets.divisions import state
from rulesets.divisions.troops import USUAL_STRATEGY
from rulesets.words import Refusal, Text
from rulesets.words import phrase as _


class Entrant(Struct, frozen=True, omit_defaults=True):
    key: str
    side: str
    arrives: int = 0


class Position(Struct, frozen=True):
    """Where a side fights on the map, and where it can fall back to."""

    field: str
    rear: str


class Setup(Struct, frozen=True, omit_defaults=True):
    sides: tuple[str, ...] = ()
    entrants: tuple[Entrant, ...] = ()
    defender: str = ""
    ground: dict[str, str] = {}
    rain: bool = False
    rounds: int | None = None
    sectors: int | None = None
    positions: dict[str, Position] = {}
    """By side, if it comes from the map."""


def setup_of(battle: Battle) -> Setup:
    return msgspec.convert(battle.setup, Setup)


def _present(battle: Battle) -> list[tuple[Entrant, Division]]:
    standing = {each.key: each for each in Division.standing(battle.campaign)}
    return [(each, standing[each.key]) for each in setup_of(battle).entrants if each.key in standing]


def _army(generals: list[General], present: list[tuple[Entrant, Division]]) -> state.Army:
    """A general is there if his division is from the start. One who rides with none goes wherever his side fights."""
    factions = {division.faction_id for _entrant, division in present}
    there = {None, *(division.pk for entrant, division in present if not entrant.arrives)}
    ours = [each for each in generals if each.faction_id in factions]
    return state.Army(
        max((each.strategy for each in ours if each.chief), default=USUAL_STRATEGY),
        [state.General(each.name, each.bonus) for each in ours if each.rides_with_id in there],
    )


def lay_out(battle: Battle) -> state.Battle:
    setup, numbers, generals = setup_of(battle), numbers_of(battle.campaign), list(General.current(battle.campaign))
    headquarters = {each.rides_with_id for each in generals if each.chief}
    # The player of a side's first division speaks for the side.
    present = sorted(_present(battle), key=lambda pair: pair[1].pk not in headquarters)
    for entrant, division in present:
        if division.on_the_road.tail and not entrant.arrives:
            reason = _("It is strung out along the road, and cannot fight. Let it assemble, or have it arrive later.")
            raise Refusal(reason, "who").within(division.name)
    factions = {faction.key: faction for faction in Faction.current(battle.campaign)}
    divisions = [
        state.Division(division.key, division.name, entrant.side, *division.figures, arrives=entrant.arrives)
        for entrant, division in present
    ]
    sectors = rules.sectors_for(divisions, setup.sides, setup.sectors)
    laid_out = state.Battle(
        tuple(engaging.side_of(factions[key]) for key in setup.sides if key in factions),
        {side: _army(generals, [pair for pair in present if pair[0].side == side]) for side in setup.sides},
        divisions,
        sectors,
        numbers,
        setup.defender,
        {sector: setup.ground[sector] for sector in sectors if sector in setup.ground},
        setup.rain,
        setup.rounds or numbers.whole("count.rounds.number"),
    )
    rules.check_battle(laid_out)
    rules.propose(laid_out)
    return laid_out


def warnings(battle: Battle) -> list[Text]:
    named = [each.key for each in setup_of(battle).entrants]
    return engaging.warnings(battle.campaign, named, (division for _entrant, division in _present(battle)))
