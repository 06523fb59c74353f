"""The three sectors, as one viewer may see them. Of an enemy, only the fronts are seen."""

from msgspec import Struct

from rulesets.core.interface import Vitals
from rulesets.core.modifiers import Breakdown, break_down
from rulesets.core.sides import Side
from rulesets.core.text import Text, phrase, plural, signed
from rulesets.core.visibility import ORDERS, SecretTag, Viewer
from rulesets.divisions import decisions, ending, pools
from rulesets.divisions.glossary import SECTOR_NAMES, STATUSES, Glossary, place_name
from rulesets.divisions.state import ARRIVING, COMING, FRONT, RESERVE, ROUTED, Battle, Division
from rulesets.divisions.tables import EXPERIENCE, GROUNDS, KINDS

APPARENT = {"steady": 70, "shaken": 20, ROUTED: 0, COMING: 100}
"""The percentage of its morale that an enemy division seems to have, by its status."""


class Token(Struct, frozen=True):
    key: str
    name: str
    kind: str
    status: str
    status_words: Text
    makeup: Text
    condition: Text = ""
    note: Text = ""
    """Where the division comes from under drafted orders, when it arrives, or what it lost."""


class Wing(Struct, frozen=True):
    """One side's part of a sector."""

    side: Side
    front: tuple[Token, ...]
    reserve: tuple[Token, ...]
    is_hidden: bool
    generals: tuple[Text, ...]
    ground: Text
    pool: Breakdown | None
    idea: str
    """The field of the umpire's question."""


class Sector(Struct, frozen=True):
    key: str
    name: Text
    wings: tuple[Wing, ...]
    lost_by: tuple[str, ...]


class SideView(Struct, frozen=True):
    side: Side
    facts: tuple[Text, ...]
    elsewhere: tuple[Token, ...]
    pursuit: Breakdown | None


class BattleView(Struct, frozen=True):
    stage: str
    round: int
    rounds: int
    rain: bool
    sectors: tuple[Sector, ...]
    sides: tuple[SideView, ...]
    winner: Side | None
    is_won: bool


def _place(battle: Battle, division: Division, viewer: Viewer) -> str | None:
    """Return where a division is shown, or None if the viewer does not know where it is."""
    if viewer.sees(SecretTag(division.key, ORDERS)):
        return division.heading or division.place
    if battle.stage == "deploy" or not viewer.sees(SecretTag(division.key)):
        return None
    return division.place if viewer.knows(division.key) or division.place.endswith((FRONT, ROUTED)) else None


def _note(battle: Battle, division: Division, viewer: Viewer) -> Text:
    if battle.stage == "over":
        return phrase("lost {lost}, captured {captured}", lost=division.lost, captured=division.captured)
    if division.place == COMING:
        return phrase("arrives in round {number}", number=division.arrives)
    if battle.stage == "moves" and _place(battle, division, viewer) != division.place:
        if division.place == ARRIVING:
            return phrase("arriving")
        return phrase("from: {place}", place=place_name(division.place))
    return ""


def _token(battle: Battle, division: Division, viewer: Viewer) -> Token:
    status = battle.status(division)
    numbers = battle.catalogue
    seen = (division.key, division.name, division.kind, status, STATUSES[status])
    if not viewer.knows(division.key):
        return Token(*seen, KINDS[division.kind])
    makeup: tuple[Text, ...] = (KINDS[division.kind], EXPERIENCE[division.experience], division.strength)
    fit = division.fit(numbers)
    if fit < division.men:
        # Only the French has a singular.
        makeup += (plural("{number} fit", "{number} fit", "number", number=fit),)
    if division.on_the_road:
        makeup += (phrase("{number} more along the road", number=division.on_the_road),)
    return Token(*seen, makeup, division.condition(numbers), _note(battle, division, viewer))


def _tokens(battle: Battle, side: str, viewer: Viewer, *places: str) -> tuple[Token, ...]:
    there = (each for each in battle.divisions if each.side == side and _place(battle, each, viewer) in places)
    return tuple(_token(battle, each, viewer) for each in there)


def _wing(battle: Battle, side: Side, sector: str, viewer: Viewer) -> Wing:
    commands = viewer.sees(SecretTag(side.key, ORDERS))
    is_rolling = battle.stage == "clash" and sector in battle.contested and viewer.knows(side.key)
    return Wing(
        side,
        _tokens(battle, side.key, viewer, f"{sector}-{FRONT}"),
        _tokens(battle, side.key, viewer, f"{sector}-{RESERVE}"),
        not commands,
        tuple(
            phrase("{entry} ({value})", entry=general.name, value=signed(general.bonus))
            for general in battle.armies[side.key].generals
            if commands and (general.heading or general.sector) == sector
        ),
        GROUNDS[battle.ground[sector]] if side.key == battle.defender and sector in battle.ground else "",
        break_down(pools.pool(battle, side.key, sector), Glossary(battle, viewer), viewer) if is_rolling else None,
        decisions.idea_field(battle, side.key, sector),
    )


def _side_view(battle: Battle, side: Side, viewer: Viewer) -> SideView:
    facts: list[Text] = []
    if battle.defender == side.key:
        facts.append(phrase("defending"))
    knows_all = all(viewer.knows(each.key) for each in battle.divisions if each.side == side.key)
    if knows_all:
        facts.append(phrase("strategic value {value}", value=battle.armies[side.key].strategy))
        facts.append(phrase("shaken or routed: {share}%", share=round(100 * ending.broken_share(battle, side.key))))
    pursues = battle.stage == "pursuit" and battle.winner == side.key and viewer.knows(side.key)
    return SideView(
        side,
        tuple(facts),
        _tokens(battle, side.key, viewer, COMING, ARRIVING, ROUTED),
        break_down(pools.pursuit(battle), Glossary(battle, viewer), viewer) if pursues else None,
    )


def view(battle: Battle, viewer: Viewer) -> BattleView:
    # A player's own side is drawn nearest.
    sides = sorted(battle.sides, key=lambda side: viewer.sees(SecretTag(side.key, ORDERS)))
    sectors = (
        Sector(
            sector,
            SECTOR_NAMES[sector],
            tuple(_wing(battle, side, sector, viewer) for side in sides),
            tuple(side.name for side in sides if sector in battle.armies[side.key].lost),
        )
        for sector in battle.sectors
    )
    return BattleView(
        battle.stage,
        battle.round,
        max(battle.round, battle.rounds),
        battle.rain,
        tuple(sectors),
        tuple(_side_view(battle, side, viewer) for side in sides),
        next((side for side in battle.sides if side.key == battle.winner), None),
        battle.winner is not None,
    )


def vitals(battle: Battle, viewer: Viewer) -> dict[str, Vitals]:
    sides = {side.key: side for side in battle.sides}

    def vitals_of(division: Division) -> Vitals:
        side = sides[division.side]
        status = battle.status(division)
        if not viewer.knows(division.key):
            return Vitals(
                division.name, side.name, side.color, STATUSES[status], APPARENT[status], None, status == ROUTED
            )
        full = max(division.morale, division.full_morale(battle.catalogue))
        return Vitals(
            division.name,
            side.name,
            side.color,
            STATUSES[status],
            100 * division.morale // full,
            (division.morale, full),
            status == ROUTED,
        )

    return {
        each.key: vitals_of(each)
        for each in battle.divisions
        if viewer.knows(each.key) or (each.has_fought and viewer.sees(SecretTag(each.key)))
    }
