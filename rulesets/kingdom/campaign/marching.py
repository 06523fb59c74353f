"""Armies on the map: their routes, a day's march, and meetings with an enemy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal

from msgspec import Struct

from rulesets.core import hexes
from rulesets.core.calendar import MINUTES_A_DAY
from rulesets.core.hex_map import USUAL_KM, HexMap, Interruption
from rulesets.core.hexes import Hex
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.army import sheet
from rulesets.kingdom.campaign.day import CampaignArmy, CampaignDay
from rulesets.kingdom.catalogue.entries import Behavior

EASY = ("plains", "urban")
SWIMS = ("ability:aquatic", "ability:amphibious")
UNHINDERED = ("ability:flight", "ability:incorporeal")


class March(Struct, omit_defaults=True, forbid_unknown_fields=True):
    route: list[str] = []
    """The hexes that are still to be entered."""
    progress: float = 0
    """The distance covered toward the next hex, in km of easy ground."""
    toward: str = ""
    """The next hex, if the army has halted on the way there."""
    interruption: Interruption | None = None

    @property
    def next_hex(self) -> str:
        return self.route[0] if self.route else self.toward

    def halted(self) -> "March":
        """Drop the route, and keep the distance covered toward the next hex."""
        return March(progress=self.progress, toward=self.next_hex if self.progress else "")


@dataclass
class Marcher:
    force: CampaignArmy
    camp: str
    """The army's alliance. Armies of different camps are enemies."""
    place: Hex
    march: March
    km_a_day: float
    abilities: frozenset[str]

    @classmethod
    def of(cls, force: CampaignArmy, today: CampaignDay, camp: str, place: Hex, march: March) -> "Marcher":
        army = force.army
        catalogue = today.catalogue
        forages = (
            force.forages and force.is_led(today.date.day) and sheet.constant_sources(army, catalogue, Behavior.FORAGES)
        )
        abilities = frozenset(held.key for held in sheet.equipment(army, catalogue))
        return cls(force, camp, place, march, army.speed * USUAL_KM / (2 if forages else 1), abilities)

    def effort(self, hex_map: HexMap, start: Hex, end: Hex) -> float | None:
        """Return the cost of one step, in km of easy ground, or None if the army cannot go there."""
        terrain = hex_map.terrain_at(end)
        swims = not self.abilities.isdisjoint(SWIMS)
        if hex_map.road(start, end) != "none" or not self.abilities.isdisjoint(UNHINDERED):
            return hex_map.km
        if terrain == "water":
            if swims:
                return hex_map.km
            return 2 * hex_map.km if hex_map.has_road(end) else None
        wades = hex_map.has_river(end) and not (swims or hex_map.has_road(end))
        is_rough = terrain not in EASY and f"ability:mobility:{terrain}" not in self.abilities
        return hex_map.km * (2 if wades or is_rough else 1)

    def efforts(self, hex_map: HexMap) -> list[float]:
        """List the cost of each step of the army's route, as far as the map still allows."""
        found = []
        here = self.place
        for there in map(hex_map.locate, self.march.route):
            if not there or here.distance(there) != 1 or (effort := self.effort(hex_map, here, there)) is None:
                break
            found.append(effort)
            here = there
        return found

    def days_to_go(self, hex_map: HexMap) -> int | None:
        """Return the days that the army needs to finish its route, or None if it has none or cannot finish it."""
        efforts = self.efforts(hex_map)
        if not (efforts and self.km_a_day and len(efforts) == len(self.march.route)):
            return None
        return max(1, ceil(round((sum(efforts) - self.march.progress) / self.km_a_day, 9)))


def plan(hex_map: HexMap, marcher: Marcher, stops: Sequence[Hex]) -> March:
    """Find the army's quickest march through these stops, or refuse if there is none."""
    if not marcher.km_a_day:
        raise Refusal(phrase("Its speed is 0, so it cannot march."), "to")
    begun = marcher.march
    ahead = hex_map.locate(marcher.march.next_hex)
    step = marcher.effort(hex_map, marcher.place, ahead) if ahead else None
    route = hex_map.route(
        marcher.place,
        stops,
        lambda here, there: marcher.effort(hex_map, here, there),
        toward=begun.next_hex,
        covered=begun.progress / step if step else 0,
    )
    if route is None:
        raise Refusal(phrase("There is no way there: this army cannot cross open water."), "to")
    if not route:
        raise Refusal(phrase("It is already there."), "to")
    labels = [place.label for place in route]
    return March(labels, begun.progress if begun.next_hex == labels[0] else 0)


def enemies_of(marcher: Marcher, others: Iterable[Marcher]) -> list[Marcher]:
    return [other for other in others if other.place == marcher.place and other.camp != marcher.camp]


def march(today: CampaignDay, hex_map: HexMap, marchers: Sequence[Marcher]) -> bool:
    """March every army for one day, and say whether enemies met.

    Hexes are entered in the order of the hour, so that two enemies cannot pass through each other.
    """
    moving = [each for each in marchers if each.march.route and each.km_a_day and not each.force.engaged]
    entries = []
    met = False
    for number, each in enumerate(moving):
        distance = -each.march.progress
        efforts = each.efforts(hex_map) if hex_map.holds_all(each.march.route) else []
        for effort in efforts:
            distance += effort
            if (share := round(distance / each.km_a_day, 9)) <= 1:
                entries.append((share, number, effort))
        if efforts:
            each.march.progress += each.km_a_day
        else:
            _interrupt(today, each, "barred")
            today.tell("barred", each.force, place=each.place.label)
        each.force.marched = bool(efforts)
    for _share, number, effort in sorted(entries, key=lambda entry: entry[:2]):
        if (each := moving[number]).march.route:
            met |= _enter(today, each, effort, marchers)
    for each in moving:
        if each.march.route:
            today.tell("marched", each.force, place=each.place.label)
    return met


def _interrupt(today: CampaignDay, marcher: Marcher, cause: Literal["enemy", "barred"]) -> None:
    goal = marcher.march.route[-1] if marcher.march.route else ""
    marcher.march = March(interruption=Interruption(cause, today.date.day * MINUTES_A_DAY, goal))


def _enter(today: CampaignDay, marcher: Marcher, effort: float, marchers: Sequence[Marcher]) -> bool:
    """Move an army into the next hex of its route, and say whether it met an enemy there."""
    place = hexes.labelled(marcher.march.route[0])
    assert place
    marcher.place = place
    marcher.march = March(marcher.march.route[1:], round(marcher.march.progress - effort, 9))
    enemies = enemies_of(marcher, marchers)
    if enemies:
        _interrupt(today, marcher, "enemy")
        today.tell("met", marcher.force, place=place.label)
    for enemy in enemies:
        earlier = enemy.march.interruption
        if not (earlier and earlier.cause == "enemy" and earlier.minute == today.date.day * MINUTES_A_DAY):
            _interrupt(today, enemy, "enemy")
            today.tell("was-met", enemy.force, place=place.label)
    if not (enemies or marcher.march.route):
        marcher.march = March()
        today.tell("arrived", marcher.force, place=place.label)
    return bool(enemies)
