"""The setup of a battle of divisions, which names the divisions that fight and those that are on their way."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from armies.models import Division, General, numbers_of
from battles.engine import start
from battles.models import Battle
from campaigns.models import Faction
from rulesets.core.text import Refusal, Text, phrase
from rulesets.divisions import setup as rules
from rulesets.divisions import state
from rulesets.divisions.campaign.state import count_present
from rulesets.divisions.tables import GROUNDS, Numbers
from rulesets.divisions.troops import USUAL_STRATEGY


class Entrant(Struct, frozen=True, omit_defaults=True):
    key: str
    side: str
    arrives: int = 0


class SectorSetup(Struct, frozen=True):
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
    positions: dict[str, SectorSetup] = {}
    """Each side's position, if the battle was prepared from the map."""


def setup_of(battle: Battle) -> Setup:
    return msgspec.convert(battle.setup, Setup)


def _present(battle: Battle) -> list[tuple[Entrant, Division]]:
    standing = {each.key: each for each in Division.standing(battle.campaign)}
    return [(each, standing[each.key]) for each in setup_of(battle).entrants if each.key in standing]


def _army(generals: list[General], present: list[tuple[Entrant, Division]]) -> state.Army:
    """Build one side's army, with the generals who are present.

    A general is present if his division is there from the start. One who rides with none goes wherever his side fights.
    """
    factions = {division.faction_id for _entrant, division in present}
    there = {None, *(division.pk for entrant, division in present if not entrant.arrives)}
    ours = [each for each in generals if each.faction_id in factions]
    return state.Army(
        max((each.strategy for each in ours if each.chief), default=USUAL_STRATEGY),
        [state.General(each.name, each.bonus) for each in ours if each.rides_with_id in there],
    )


def _as_it_fights(entrant: Entrant, record: Division, numbers: Numbers) -> state.Division:
    """Copy a division into the battle. A column that is caught on the road brings only the part that has come up."""
    division = state.Division(record.key, record.name, entrant.side, *record.figures, arrives=entrant.arrives)
    if not entrant.arrives:
        division.men = count_present(record.men, record.on_the_road, numbers)
        division.on_the_road = record.men - division.men
    return division


def initial_state(battle: Battle) -> state.Battle:
    setup = setup_of(battle)
    numbers = numbers_of(battle.campaign)
    generals = list(General.current(battle.campaign))
    headquarters = {each.rides_with_id for each in generals if each.chief}
    # The player of a side's first division speaks for the side.
    present = sorted(_present(battle), key=lambda pair: pair[1].pk not in headquarters)
    for entrant, division in present:
        if division.on_the_road.tail and not entrant.arrives and entrant.side != setup.defender:
            reason = phrase(
                "It is strung out along the road, and cannot attack. "
                "Let it assemble, have it arrive later, or make its side the defender."
            )
            raise Refusal(reason, "who").within(division.name)
    factions = {faction.key: faction for faction in Faction.current(battle.campaign)}
    divisions = [_as_it_fights(entrant, division, numbers) for entrant, division in present]
    sectors = rules.sectors_for(divisions, setup.sides, setup.sectors)
    initial = state.Battle(
        tuple(start.side_of(factions[key]) for key in setup.sides if key in factions),
        {side: _army(generals, [pair for pair in present if pair[0].side == side]) for side in setup.sides},
        divisions,
        sectors,
        numbers,
        setup.defender,
        rules.ground_for(sectors, setup.ground),
        setup.rain,
        setup.rounds or numbers.whole("count.rounds.number"),
    )
    rules.check_battle(initial)
    rules.propose(initial)
    return initial


def warnings(battle: Battle) -> list[Text]:
    setup = setup_of(battle)
    present = (division for _entrant, division in _present(battle))
    found = start.warnings(battle.campaign, [each.key for each in setup.entrants], present)
    # The page shows the refusal itself.
    with suppress(Refusal):
        left_out = sorted({*setup.ground.values()} - {*initial_state(battle).ground.values()})
        found += [
            phrase("No sector is left for {ground}, so it is left out.", ground=GROUNDS[each]) for each in left_out
        ]
    return found
