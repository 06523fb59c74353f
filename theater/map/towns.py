"""Which of the campaign's settlements stands in each town of the map."""

from campaigns.models import Campaign, Settlement
from rulesets.core.hex_map import HexMap


def settlements_on(campaign: Campaign, hex_map: HexMap) -> dict[str, Settlement]:
    """Find each town's settlement, by the label of its hex.

    A town is matched by key, or else by name, since it may have been painted before the settlement existed.
    """
    every = list(Settlement.current(campaign).select_related("faction")) if hex_map.towns else []
    by_key = {each.key: each for each in every}
    by_name = {each.name.casefold(): each for each in reversed(every)}
    return {
        label: found
        for label, town in hex_map.towns.items()
        if (found := by_key.get(town.settlement) or by_name.get(town.name.casefold()))
    }


def as_drawn(hex_map: HexMap, held: dict[str, Settlement]) -> dict[str, dict[str, str]]:
    """Return the towns as the map's scripts read them, with the holders of those that are in `held`."""
    drawn = {label: {"name": town.name} for label, town in hex_map.towns.items()}
    for label, settlement in held.items():
        drawn[label] |= {"holder": settlement.faction.name, "color": settlement.faction.color}
    return drawn
