"""What the sheet shows, from a kingdom that has been filtered for its reader."""

from collections.abc import Iterator
from typing import NamedTuple

from kingdoms.access import KingdomView
from kingdoms.charts import Chart, chart
from rulesets.core.modifiers import Breakdown
from rulesets.core.text import Text, phrase
from rulesets.kingdom_building import comparing, defenses, descriptions, sheet, state, towns
from rulesets.kingdom_building.glossary import EDICT_NAMES, STATS
from rulesets.kingdom_building.tables import EDICTS, SCORES, TOWN_MODIFIERS


class Figure(NamedTuple):
    label: Text
    total: Breakdown
    is_signed: bool = False


class CheckRow(NamedTuple):
    score: str
    label: Text
    bonus: Breakdown
    chance: float


class EffectRow(NamedTuple):
    words: Text
    town: str
    turns: int


class EventRow(NamedTuple):
    name: Text
    place: str
    about: Text


class TownRow(NamedTuple):
    town: state.Town
    is_capital: bool
    population: int
    base_value: int
    defense: Breakdown
    modifiers: list[Figure]


def figures(kingdom: KingdomView) -> dict[str, Figure]:
    """Return each of the sheet's totals, by stat."""
    now = kingdom.state
    totals = {stat: sheet.total(now, stat) for stat in (*SCORES, "control_dc", "income")}
    totals |= {"consumption": sheet.consumption_due(now)} | {
        stat: sheet.renown(now, stat) for stat in ("fame", "infamy")
    }
    totals |= {
        "size": sheet.size_by_terrain(now),
        "unrest": sheet.since_last_turn(now, "unrest"),
        "bp": sheet.since_last_turn(now, "treasury"),
    }
    return {stat: Figure(STATS[stat], kingdom.breakdown(total), stat in SCORES) for stat, total in totals.items()}


def checks(kingdom: KingdomView) -> Iterator[CheckRow]:
    for score, label in comparing.CHECKS.items():
        bonus = sheet.check_bonus(kingdom.state, score)
        yield CheckRow(score, label, kingdom.breakdown(bonus), sheet.chance(kingdom.state, bonus.value))


def edicts(kingdom: state.Kingdom) -> Iterator[tuple[Text, Text, Text]]:
    """Yield each edict's name, its step, and what that gives."""
    for edict, name in EDICT_NAMES.items():
        if step := kingdom.edicts.get(edict):
            yield name, EDICTS[edict][step].name, descriptions.gains(sheet.edict_gains(kingdom, edict, step))
        else:
            yield name, phrase("Not issued"), ""


def effects(kingdom: state.Kingdom) -> Iterator[EffectRow]:
    names = {town.key: town.name for town in kingdom.towns}
    for each in kingdom.effects:
        yield EffectRow(descriptions.effect_words(each, kingdom.catalogue), names.get(each.town, ""), each.turns)


def events(kingdom: KingdomView) -> Iterator[EventRow]:
    names = {town.key: town.name for town in kingdom.state.towns}
    for event in kingdom.state.ongoing:
        place = names.get(event.town) or ", ".join(event.hexes)
        yield EventRow(kingdom.glossary(f"event:{event.slug}").name, place, _expected(kingdom, event))


def _expected(kingdom: KingdomView, event: state.Ongoing) -> Text:
    """Say what an event that is not over will do, or asks for."""
    if event.stage != "awaiting":
        return phrase("It goes on next turn.")
    if event.slug == "squatters":
        return phrase("The squatters left. They need a house or a tenement by next turn.")
    if event.slug == "land-rush":
        what = kingdom.glossary(f"improvement:{event.subject}").name
        return phrase("To end its penalties, build next to it: {what}.", what=what)
    what = kingdom.glossary(event.subject).name
    if event.wants_more:
        return phrase("They want this built by next turn: {what}.", what=what)
    return phrase("They want this removed by next turn: {what}.", what=what)


def town_row(kingdom: KingdomView, within: state.Kingdom, town: state.Town) -> TownRow:
    return TownRow(
        town,
        town.key == within.capital,
        towns.population(within, town),
        towns.base_value(within, town),
        kingdom.breakdown(defenses.of_town(within, town)),
        [Figure(STATS[name], kingdom.breakdown(towns.stat(within, town, name)), True) for name in TOWN_MODIFIERS],
    )


def charts(kingdom: state.Kingdom) -> list[tuple[dict[str, Text], Chart]]:
    """Chart the kingdom over its turns, each chart with the names of its lines. One turn makes no chart."""
    past = kingdom.history
    labels = STATS | {"treasury": phrase("Treasury")}
    groups = ((*SCORES, "control_dc"), ("treasury",), ("size", "unrest")) if len(past) > 1 else ()
    return [
        (
            {stat: labels[stat] for stat in group},
            chart([each.turn for each in past], {stat: [getattr(each, stat) for each in past] for stat in group}),
        )
        for group in groups
    ]


def summary(kingdom: KingdomView) -> dict[str, object]:
    """Return the context for the row of main figures that several pages show."""
    return {
        "figures": figures(kingdom),
        "unrest": kingdom.state.unrest,
        "treasury": kingdom.state.treasury,
        "size": sheet.size(kingdom.state),
        "is_unrest_high": kingdom.state.unrest > 10,
        "is_in_debt": kingdom.state.treasury < 0,
        "in_anarchy": sheet.is_in_anarchy(kingdom.state),
    }
