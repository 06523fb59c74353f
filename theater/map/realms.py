"""Built kingdoms on the map: their borders, what stands in their hexes, and the land still to explore."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import msgspec

from battles.screen.hex_shapes import center, outline
from campaigns.fog import PAGE
from campaigns.models import Campaign
from kingdoms.models import Kingdom
from rulesets.core.hex_map import HexMap
from rulesets.core.visibility import SecretTag, Viewer
from rulesets.kingdom_building import state
from rulesets.kingdom_building.land import WAYS
from rulesets.kingdom_building.stock import STOCK

SIGN = 15
MOST_SIGNS = 3


class Sign(NamedTuple):
    icon: str
    x: int
    y: int
    is_hidden: bool


class Realm(NamedTuple):
    color: str
    border: str
    signs: list[Sign]


def shape(hex_map: HexMap, labels: Iterable[str]) -> str:
    """Return one SVG path around these hexes."""
    return outline(filter(None, map(hex_map.locate, labels)))


def _signs(hex_map: HexMap, place: state.Hex) -> list[Sign]:
    """Lay out a row of improvements low in a hex, and a row of features high in it."""
    if not (at := hex_map.locate(place.name)):
        return []
    x, y = center(at)
    built = [slug if slug in STOCK.improvements else "other" for slug in place.improvements if slug not in WAYS]
    low = [(f"improvement-{slug}", False) for slug in built]
    if place.site_ready:
        low.append(("site", False))
    rows = {
        y + 7: low,
        y - 8 - SIGN: [(f"feature-{slug}", slug in place.hidden) for slug in (*place.features, *place.hidden)],
    }
    return [
        Sign(icon, x + SIGN * number - SIGN * len(row[:MOST_SIGNS]) // 2, top, is_hidden)
        for top, row in rows.items()
        for number, (icon, is_hidden) in enumerate(row[:MOST_SIGNS])
    ]


def realm_of(hex_map: HexMap, color: str, places: Sequence[state.Hex]) -> Realm:
    border = shape(hex_map, (place.name for place in places if place.status == "claimed"))
    return Realm(color, border, [sign for place in places for sign in _signs(hex_map, place)])


class Realms:
    """The kingdoms that are on the map, for one viewer. `sides` are the viewer's own, or None for the GM."""

    def __init__(self, campaign: Campaign, viewer: Viewer, sides: Collection[str] | None) -> None:
        self.viewer = viewer
        self.sides = sides
        self.kingdoms = [
            (each, msgspec.convert(each.hexes, list[state.Hex])) for each in Kingdom.of(campaign, on_map=True)
        ]

    def explored(self, side_keys: Collection[str]) -> set[str] | None:
        """Return the only hexes that the viewer knows, or None if no land is hidden from them.

        `side_keys` are the campaign's sides. A player who is on none of them yet knows no hex.
        """
        hiding = {record.key for record, _places in self.kingdoms if record.hides_land}
        if self.sides is None or not hiding or any(key in side_keys and key not in hiding for key in self.sides):
            return None
        ours = (places for record, places in self.kingdoms if record.key in self.sides)
        return {place.name for places in ours for place in places if place.status != "unexplored"}

    def drawn(self, hex_map: HexMap, known: Collection[str] | None, *, but: str = "") -> list[Realm]:
        """Draw each kingdom whose page the viewer may read, within the hexes that they know."""
        return [
            realm_of(
                hex_map,
                record.faction.color,
                [each for each in map(self._seen, places) if each and (known is None or each.name in known)],
            )
            for record, places in self.kingdoms
            if record.key != but and self.viewer.sees(SecretTag(record.key, PAGE))
        ]

    def _seen(self, place: state.Hex) -> state.Hex | None:
        if self.viewer.gm:
            return place
        return None if place.status == "unexplored" else msgspec.structs.replace(place, hidden=())
