"""The land of a Kingdom-Manager save that has only counts, laid out as a plausible list of hexes."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rulesets.core import limits
from rulesets.core.text import phrase, signed
from rulesets.kingdom_building.entries import Catalogue
from rulesets.kingdom_building.files.lenient import Part
from rulesets.kingdom_building.glossary import gains_words
from rulesets.kingdom_building.holdings import holdings
from rulesets.kingdom_building.state import Effect, Hex, Kingdom, Town
from rulesets.kingdom_building.tables import SCORES
from rulesets.kingdom_building.validation import MOST_HEXES

IMPROVEMENTS = ("sawmill", "mine", "quarry", "farm", "fishery", "highway", "road", "fort", "watchtower", "aqueduct")
"""In the order in which they are laid out: the hardest to suit come first."""
COUNTS = (*IMPROVEMENTS, "resource", "river", "lair", "landmark", "landmarkRoad")
BOOSTED = ("sawmill", "mine", "quarry", "farm", "fishery")
"""A resource in their hex would add to them, which a count does not."""
USUAL_TERRAINS = {"sawmill": "forest", "mine": "hills", "quarry": "hills"}


@dataclass
class Plot:
    terrain: str = ""
    """Blank until a settlement or an improvement decides it."""
    has_town: bool = False
    things: list[str] = field(default_factory=list)

    @property
    def has_way(self) -> bool:
        return "road" in self.things or "highway" in self.things


def _put(plots: Sequence[Plot], thing: str, count: int, drawback: Callable[[Plot], tuple[bool, ...]]) -> list[Plot]:
    """Put a thing on the plots that have the least against them."""
    chosen = sorted(plots, key=drawback)[:count]
    for plot in chosen:
        plot.things.append(thing)
    return chosen


def _improve(plots: list[Plot], slug: str, count: int, catalogue: Catalogue) -> None:
    entry = catalogue.improvements[slug]
    rivals = {each.slug for each in catalogue.improvements.values() if entry.group and each.group == entry.group}

    def drawback(plot: Plot) -> tuple[bool, ...]:
        return (
            slug in BOOSTED and "resource" in plot.things,
            bool(plot.terrain) and plot.terrain not in entry.costs,
            slug == "fishery" and "river" not in plot.things,
            plot.has_town != (slug in ("road", "highway", "aqueduct")),
            bool(plot.terrain),
        )

    for plot in _put([plot for plot in plots if rivals.isdisjoint(plot.things)], slug, count, drawback):
        if slug in BOOSTED:
            plot.terrain = plot.terrain or USUAL_TERRAINS.get(slug, "plains")


def _lay_out(counts: dict[str, int], size: int, terrains: Sequence[str], catalogue: Catalogue) -> tuple[Hex, ...]:
    plots = [Plot(terrain, has_town=True) for terrain in terrains[:size]]
    plots += [Plot() for _each in range(size - len(plots))]
    _put(plots, "resource", counts["resource"], lambda plot: ())
    _put(plots, "river", counts["river"], lambda plot: ("resource" in plot.things,))
    _put(plots, "lair", counts["lair"], lambda plot: (plot.has_town,))
    for slug in IMPROVEMENTS:
        _improve(plots, slug, counts[slug], catalogue)
    on_a_road = min(counts["landmark"], counts["landmarkRoad"])
    _put(plots, "landmark", on_a_road, lambda plot: (not plot.has_way,))
    others = [plot for plot in plots if "landmark" not in plot.things]
    _put(others, "landmark", counts["landmark"] - on_a_road, lambda plot: (plot.has_way,))
    return tuple(
        Hex(
            str(number),
            plot.terrain or "plains",
            river="river" in plot.things,
            features=tuple(each for each in plot.things if each in ("resource", "lair", "landmark")),
            improvements=tuple(each for each in plot.things if each in IMPROVEMENTS),
        )
        for number, plot in enumerate(plots, 1)
    )


def _totals(counts: dict[str, int], catalogue: Catalogue) -> Counter[str]:
    """Add up what the counts give, each on its own."""
    totals: Counter[str] = Counter()
    for slug in IMPROVEMENTS:
        totals.update({stat: amount * counts[slug] for stat, amount in catalogue.improvements[slug].gives.items()})
    for length in (counts["road"] + counts["highway"], counts["highway"], counts["river"]):
        totals.update(economy=length // 4, stability=length // 8)
    totals.update(economy=counts["resource"], stability=counts["lair"])
    totals.update(loyalty=counts["landmark"] + counts["landmarkRoad"])
    return totals


def read_counts(save: Part, terrains: Sequence[str], catalogue: Catalogue) -> tuple[tuple[Hex, ...], list[Effect]]:
    """Return hexes named from 1, the first with the settlements' terrains, and a modifier for what does not fit."""
    features = save.part("features")
    counts = {name: features.number(name, 0, MOST_HEXES) for name in COUNTS}
    features.close()
    size = save.number("size", 0, 10**12, default=max(len(terrains), *counts.values()))
    limits.require_at_most(size, MOST_HEXES, phrase("hexes"))
    places = _lay_out(counts, size, terrains, catalogue)
    seats = tuple(Town(place.name, place.name, place.name) for place in places[: len(terrains)])
    gains = holdings(Kingdom(catalogue, hexes=places, towns=seats)).gains
    missing = _totals(counts, catalogue)
    missing.subtract({stat: sources.total() for stat, sources in gains.items()})
    if places:
        save.note(phrase("The save has no map, so its land was laid out as numbered hexes. Check their terrains."))
    if missing["income"]:
        save.note(
            phrase("On these hexes, the income from land changes by {amount}.", amount=signed(-missing["income"]))
        )
    gives = {stat: missing[stat] for stat in (*SCORES, "consumption") if missing[stat]}
    if gives:
        save.note(
            phrase(
                "The counts do not all fit the hexes. A modifier holds the difference: {gains}.",
                gains=gains_words(gives),
            )
        )
    return places, [Effect("counted-land", gives)] if gives else []
