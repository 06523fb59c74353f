"""A kingdom's hexes as rows, and one hex with all that can be done there."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kingdoms.access import KingdomView
from kingdoms.plan.basket import Preview
from rulesets.core.text import Text, phrase
from rulesets.kingdom_building import descriptions, land, state
from rulesets.kingdom_building.orders import kinds
from rulesets.kingdom_building.tables import FEATURES, TERRAINS


class HexRow(NamedTuple):
    place: state.Hex
    terrain: Text
    status: Text
    contents: Text
    hidden: Text
    town: state.Town | None
    is_planned: bool = False


class Offer(NamedTuple):
    label: Text
    icon: str
    preview: Preview
    about: Text = ""


class HexPanel(NamedTuple):
    name: str
    row: HexRow | None
    """None for a hex of which this seat knows nothing."""
    offers: list[Offer]
    may_found: bool = False
    months_to_go: int = 0
    is_planned: bool = False


def hex_rows(kingdom: state.Kingdom, places: Iterable[state.Hex], now: state.Kingdom | None = None) -> list[HexRow]:
    """Describe these hexes of a kingdom. Those that differ from the kingdom as it is `now` are only planned."""
    present = land.by_name(now or kingdom)
    towns = {town.hex: town for town in kingdom.towns}
    return [
        HexRow(
            place,
            TERRAINS[place.terrain].name,
            descriptions.STATUSES[place.status],
            descriptions.hex_contents(place, kingdom.catalogue),
            tuple(FEATURES[slug] for slug in place.hidden),
            towns.get(place.name),
            bool(now) and place != present.get(place.name),
        )
        for place in places
    ]


def _orders(kingdom: state.Kingdom, place: state.Hex) -> Iterator[tuple[Text, str, kinds.Order, Text]]:
    """Yield the label, the icon, the order and the explanation of whatever suits a hex."""
    if place.status != "claimed":
        yield phrase("Claim it"), "claim", kinds.Claim(place.name), ""
        return
    for entry in kingdom.catalogue.improvements.values():
        if place.terrain in entry.costs and not land.clash(kingdom, place, entry):
            yield entry.name, f"improvement-{entry.slug}", kinds.Improve(place.name, entry.slug), entry.about
    if not (kingdom.town_in(place.name) or place.site_ready) and (months := TERRAINS[place.terrain].months):
        yield (
            phrase("Prepare a site"),
            "site",
            kinds.PrepareSite(place.name),
            phrase("Months to go: {months}.", months=months),
        )
    yield phrase("Abandon it"), "abandon", kinds.Abandon(place.name), ""


def hex_panel(kingdom: KingdomView, name: str) -> HexPanel | None:
    """Describe the hex of this name as the plan would leave it, or return None if there is none."""
    planned = kingdom.planned
    at = planned.map and planned.map.locate(name)
    name = at.label if at else name
    if name not in land.by_name(planned) and not (at and kingdom.seat.is_gm):
        return HexPanel(name, None, []) if at else None
    place = land.hex_named(planned, name)
    row = hex_rows(planned, [place])[0]
    if not kingdom.may_plan:
        return HexPanel(name, row, [])
    is_setup = kingdom.is_in_setup
    offers = (
        Offer(label, icon, kingdom.basket.preview(order, is_setup=is_setup), about)
        for label, icon, order, about in _orders(planned, place)
        if not (is_setup and isinstance(order, kinds.PrepareSite | kinds.Abandon))
    )
    months = TERRAINS[place.terrain].months
    if place.site_ready:
        months = max(0, place.site_ready - planned.turn.number)
    return HexPanel(
        name,
        row,
        sorted((each for each in offers if not each.preview.trial.is_impossible), key=_rank),
        place.status == "claimed" and not row.town and bool(TERRAINS[place.terrain].site) and (is_setup or not months),
        months if place.site_ready else 0,
        place != land.hex_named(kingdom.state, name) if planned.map or name in land.by_name(kingdom.state) else True,
    )


def _rank(offer: Offer) -> tuple[bool, bool]:
    trial = offer.preview.trial
    return isinstance(trial.order, kinds.Abandon), bool(trial.refusal)
