"""The three zones, as one viewer may see them."""

from msgspec import Struct
from msgspec.structs import replace

from rulesets.core.interface import Vitals
from rulesets.core.modifiers import Term
from rulesets.core.sides import Side
from rulesets.core.text import Refusal, Text
from rulesets.core.visibility import ADVICE, ODDS, ORDERS, SecretTag, Viewer
from rulesets.zones import deployment, odds
from rulesets.zones.glossary import PLACE_NAMES, STATUSES, ZONE_NAMES, spell_term
from rulesets.zones.state import BARRACKS, RANKS, ZONES, Battle, Unit


class Token(Struct, frozen=True):
    key: str
    name: str
    force: int
    morale: int
    status: str
    status_words: Text
    is_army: bool


class ZoneSlot(Struct, frozen=True):
    place: str
    name: Text
    tokens: tuple[Token, ...]
    """The units in this place: one at most, unless a drafted deployment breaks that rule."""


class ZoneView(Struct, frozen=True):
    key: str
    name: Text
    lines: tuple[tuple[ZoneSlot, ...], ...]
    """Each side's places in the zone: the front, and then the reserve."""
    routed: tuple[Token, ...]
    holder: Side | None
    is_next: bool
    chances: tuple[float, ...]
    """Each side's chance to take the zone, if the viewer gets the odds."""


class CasterView(Struct, frozen=True):
    key: str
    name: str
    spells: tuple[Term, ...] | None


class SideView(Struct, frozen=True):
    side: Side | None
    """The side, or None if the viewer sees nothing of it."""
    is_deploying: bool
    barracks: tuple[Token, ...]
    casters: tuple[CasterView, ...]
    chance: float | None


class BattleView(Struct, frozen=True):
    stage: str
    deployed: int
    round: int
    zones: tuple[ZoneView, ...]
    zones_to_fight: tuple[Text, ...]
    is_half_fought: bool
    sides: tuple[SideView, ...]
    suggestion: dict[str, str]
    winner: Side | None
    is_won: bool


def _shown(battle: Battle, viewer: Viewer) -> Battle:
    """Return the battle without the units that the viewer cannot see. Units yet to deploy are in their barracks."""
    order = [side.key for side in battle.sides]
    units = []
    for unit in (unit for unit in battle.units if viewer.sees(SecretTag(unit.key))):
        rank = order.index(unit.side)
        placed = rank < battle.deployed or (rank == battle.deployed and viewer.sees(SecretTag(unit.key, ORDERS)))
        if (placed and unit.place != BARRACKS) or viewer.knows(unit.key):
            units.append(unit if placed else replace(unit, place=BARRACKS))
    return replace(battle, units=units)


def _token(unit: Unit) -> Token:
    return Token(unit.key, unit.name, unit.force, unit.morale, unit.status, STATUSES[unit.status], unit.is_army)


def _chances(shown: Battle, viewer: Viewer) -> dict[str, list[float]]:
    """Return each side's chance in each zone, worked out from what is shown so as to give nothing away.

    While the enemy deploys, the party is taken to make its best reply.
    """
    if not viewer.sees(ODDS) or shown.stage not in ("deploy", "fight"):
        return {}
    if not shown.deployed:
        places = odds.suggest(shown)
        shown = replace(shown, units=[replace(unit, place=places.get(unit.key, unit.place)) for unit in shown.units])
    both_stand = {unit.side for unit in shown.on_the_field} == {side.key for side in shown.sides}
    if shown.stage == "deploy":
        try:
            deployment.check_places(shown.of_side(shown.sides[shown.deployed]))
        except Refusal:
            return {}
    return odds.by_zone(shown) if both_stand else {}


def view(battle: Battle, viewer: Viewer) -> BattleView:
    shown = _shown(battle, viewer)
    chances = _chances(shown, viewer)
    fights = battle.zones_to_fight if battle.stage == "fight" else []
    side_views = tuple(_side_view(shown, side, viewer, chances.get(side.key)) for side in battle.sides)
    seen = {each.side.key: each.side for each in side_views if each.side}

    def zone_view(number: int, zone: str) -> ZoneView:
        def slot(side: Side, place: str) -> ZoneSlot:
            there = (unit for unit in shown.of_side(side) if unit.place == place and unit.status != "routed")
            return ZoneSlot(place, PLACE_NAMES[place], tuple(map(_token, there)))

        holder = battle.holder(zone) if battle.stage != "deploy" else None
        return ZoneView(
            zone,
            ZONE_NAMES[zone],
            tuple(tuple(slot(side, f"{zone}-{rank}") for rank in RANKS) for side in battle.sides),
            tuple(_token(unit) for unit in shown.units if unit.zone == zone and unit.status == "routed"),
            seen.get(holder.key) if holder else None,
            fights[:1] == [zone],
            tuple(each[number] for each in chances.values()),
        )

    advised = battle.stage == "deploy" and battle.deployed and viewer.sees(ADVICE)
    return BattleView(
        battle.stage,
        battle.deployed,
        battle.round,
        tuple(zone_view(*each) for each in enumerate(ZONES)),
        tuple(ZONE_NAMES[zone] for zone in fights),
        bool(battle.zones_fought),
        side_views,
        odds.suggest(shown) if advised else {},
        seen.get(battle.winner or ""),
        battle.winner is not None,
    )


def _side_view(shown: Battle, side: Side, viewer: Viewer, chances: list[float] | None) -> SideView:
    casters = tuple(
        CasterView(caster.key, caster.name, tuple(map(spell_term, caster.spells)) if viewer.knows(caster.key) else None)
        for caster in shown.casters
        if caster.side == side.key and viewer.sees(SecretTag(caster.key))
    )
    return SideView(
        side if viewer.gm or casters or shown.of_side(side) else None,
        shown.stage == "deploy" and shown.sides[shown.deployed] == side,
        tuple(_token(unit) for unit in shown.of_side(side) if unit.place == BARRACKS),
        casters,
        odds.wins(chances) if chances else None,
    )


def vitals(battle: Battle, viewer: Viewer) -> dict[str, Vitals]:
    sides = {side.key: side for side in battle.sides}

    def vitals_of(unit: Unit) -> Vitals:
        side = sides[unit.side]
        most = max(unit.morale, unit.mustered_morale, 1)
        left = 0 if unit.status == "routed" else unit.morale
        words = STATUSES[unit.status]
        has_fallen = unit.status == "routed"
        return Vitals(unit.name, side.name, side.color, words, 100 * left // most, (left, most), has_fallen)

    return {unit.key: vitals_of(unit) for unit in _shown(battle, viewer).units if unit.status != "benched"}
