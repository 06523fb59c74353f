"""Entries, hexes and modifiers in words, written from their data."""

from collections.abc import Iterable, Iterator, Mapping

from rulesets.core.text import Text, phrase, plural
from rulesets.kingdom_building.entries import BuildingType, Catalogue, Entry, EventType, ImprovementType, Outcome
from rulesets.kingdom_building.glossary import GRADE_NAMES, STATS, Glossary, gains_words
from rulesets.kingdom_building.state import Effect, Hex, Status
from rulesets.kingdom_building.tables import FEATURES, TERRAINS

STATUSES: dict[Status, Text] = {
    "unexplored": phrase("Unexplored"),
    "explored": phrase("Explored"),
    "cleared": phrase("Cleared"),
    "claimed": phrase("Claimed"),
}
ONLY_ONE: dict[str, Text] = {
    "settlement": phrase("One in each settlement."),
    "district": phrase("One in each district."),
}


def gains(gives: Mapping[str, int], unrest: int = 0) -> Text:
    """Word what something gives, in the order of the sheet."""
    every = {**gives, "unrest": unrest}
    return gains_words({stat: every[stat] for stat in STATS if stat in every})


def _names(catalogue: Catalogue, slugs: Iterable[str]) -> Text:
    return tuple(Glossary(catalogue)(f"building:{slug}").name for slug in slugs)


def building_rules(entry: BuildingType, catalogue: Catalogue) -> Iterator[Text]:
    """Yield a sentence for each of a building's rules, beside its cost and what it gives."""
    if entry.upgrade_of:
        yield phrase("Can replace: {buildings}.", buildings=_names(catalogue, [entry.upgrade_of]))
    if entry.discounts:
        yield phrase("Halves the cost of one of: {buildings}.", buildings=_names(catalogue, entry.discounts))
    if entry.needs_homes:
        yield phrase(
            "Homes of its own must stand beside it: {number} ({homes}).",
            number=entry.needs_homes,
            homes=_names(catalogue, entry.homes),
        )
    if entry.not_beside:
        yield phrase("It cannot stand beside: {building}.", building=_names(catalogue, entry.not_beside))
    if entry.needs_water:
        yield phrase("It needs a water border or a waterway beside it.")
    if entry.hosts:
        yield phrase(
            "It must share its place with one of these: {buildings}.", buildings=_names(catalogue, entry.hosts)
        )
    if entry.one_per:
        yield ONLY_ONE[entry.one_per]
    if entry.item_slots:
        slots = (
            phrase("{name} × {count}", name=name, count=entry.item_slots[grade])
            for grade, name in GRADE_NAMES.items()
            if grade in entry.item_slots
        )
        yield phrase("Magic items for sale: {slots}.", slots=tuple(slots))


def _outcome(outcome: Outcome) -> Text:
    def amounts(changes: Mapping[str, str]) -> tuple[Text, ...]:
        return tuple(
            phrase("{stat} {amount}", stat=name, amount=_amount(stat, changes[stat]))
            for stat, name in STATS.items()
            if stat in changes
        )

    words = amounts(outcome.changes)
    if outcome.brief:
        words += (phrase("for a turn, {changes}", changes=amounts(outcome.brief)),)
    if outcome.goes_on:
        words += (phrase("it goes on"),)
    return words


def _amount(stat: str, amount: str) -> str:
    is_signed = amount[0] in "+-" or stat == "next_consumption"
    return amount.replace("-", "−") if is_signed else f"+{amount}"


def _event_rules(entry: EventType) -> Iterator[Text]:
    if always := _outcome(entry.always):
        yield always
    if entry.checks:
        yield phrase("Checks: {scores}.", scores=tuple(STATS[score] for score in entry.checks))
    for failures, outcome in enumerate(entry.outcomes):
        if words := _outcome(outcome):
            failed = plural("{count} failure", "{count} failures", count=failures) if failures else phrase("Success")
            yield phrase("{place}: {reason}", place=failed, reason=words)


def describe(entry: Entry, catalogue: Catalogue) -> list[Text]:
    """List what an entry's data says, a line for each part."""
    match entry:
        case BuildingType():
            lots = plural("{count} lot", "{count} lots", count=entry.lots)
            price = (phrase("{amount} BP", amount=entry.cost), lots)
            lines = [price, gains(entry.gives, entry.unrest), *building_rules(entry, catalogue)]
        case ImprovementType():
            costs = tuple(
                phrase("{entry} ({value})", entry=terrain.name, value=phrase("{amount} BP", amount=entry.costs[slug]))
                for slug, terrain in TERRAINS.items()
                if slug in entry.costs
            )
            lines = [gains(entry.gives, entry.unrest), costs]
        case EventType():
            lines = list(_event_rules(entry))
    return [line for line in lines if line]


def hex_contents(place: Hex, catalogue: Catalogue) -> tuple[Text, ...]:
    """List what is known to be in a hex: its river, its features and its improvements."""
    return (
        *([phrase("River")] if place.river else []),
        *(FEATURES[slug] for slug in place.features),
        *(Glossary(catalogue)(f"improvement:{slug}").name for slug in place.improvements),
    )


def effect_words(effect: Effect, catalogue: Catalogue) -> Text:
    return phrase("{place}: {reason}", place=Glossary(catalogue)(effect.source).name, reason=gains(effect.gives))
