"""A town and its siege as one seat may see them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import msgspec
from django.http import Http404

from armies.models import Army
from battles.models import Battle
from campaigns.access import Seat
from campaigns.models import Passage, Settlement
from kingdoms.conquest import borders
from kingdoms.sieges import garrisons, services
from kingdoms.sieges.battles import battles_at
from kingdoms.sieges.front import Front, is_hostile
from rulesets.core.calendar import Date
from rulesets.core.events import Event, LogLine, narrate
from rulesets.core.text import Text
from rulesets.core.visibility import SecretTag
from rulesets.kingdom.glossary import Glossary
from rulesets.kingdom.war import sieges as rules
from rulesets.kingdom.war.manpower import strength
from rulesets.kingdom.war.towns import tidy
from rulesets.kingdom.war.wordings import WORDINGS

PASSAGES = 30


@dataclass(frozen=True)
class ArmyRow:
    army: Army
    strength: int | None
    """Its strength, if the viewer knows the army whole."""
    objection: Text = ""


class Gauge(NamedTuple):
    left: float
    full: int


class LoggedDay(NamedTuple):
    date: Date
    lines: list[LogLine]


class TownView:
    """The GM and the town's own side see it always, and its besiegers during the siege, but not its stores."""

    def __init__(self, seat: Seat, front: Front, settlement: Settlement) -> None:
        self.seat = seat
        self.front = front
        self.settlement = settlement
        self.siege = front.sieges.get(settlement.pk)
        self._garrison = front.garrison(settlement)
        self._besiegers = front.besiegers(self.siege) if self.siege else []
        self.is_inside = any(map(seat.is_on, (settlement.faction, *(army.faction for army in self._garrison))))
        outside = (self.siege.faction, *(army.faction for army in self._besiegers)) if self.siege else ()
        self.is_outside = any(map(seat.is_on, outside))

    def __str__(self) -> str:
        return self.settlement.name

    @classmethod
    def find(cls, seat: Seat, key: str) -> "TownView | None":
        """Return the town with this key, whether or not the seat may see it."""
        front = Front.of(seat.campaign)
        settlement = front.settlement_or_none(key)
        return cls(seat, front, settlement) if settlement else None

    @classmethod
    def named(cls, seat: Seat, key: str) -> "TownView":
        """Return the town with this key, or raise Http404. Whoever has lost or besieged it may still read its story."""
        if not ((view := cls.find(seat, key)) and (view.is_visible or view.log)):
            raise Http404
        return view

    @property
    def is_visible(self) -> bool:
        return self.is_inside or self.is_outside

    @property
    def may_choose_fate(self) -> bool:
        return bool(self.siege and self.siege.has_fallen and self.seat.is_on(self.siege.faction))

    @property
    def place(self) -> str:
        return self.front.place_of(self.settlement) if self.seat.is_gm else ""

    @property
    def people(self) -> int:
        return self.front.town(self.settlement).people

    @cached_property
    def walls(self) -> Gauge:
        town = self.front.town(self.settlement)
        return Gauge(town.defense, town.full_defense)

    @cached_property
    def stores(self) -> Gauge | None:
        town = self.front.town(self.settlement)
        return Gauge(tidy(town.stores), town.full_stores) if self.is_inside else None

    @property
    def hunger(self) -> int:
        return self.siege.hunger if self.siege and self.is_inside else 0

    @cached_property
    def _invested(self) -> rules.Investment:
        return self.front.invested(self.settlement, "", self._besiegers)

    @property
    def is_fed_by_water(self) -> bool:
        return (
            self.is_inside
            and rules.weekly_ration(self._invested, self.front.loaded.today.catalogue, self.front.rules) < 1
        )

    @cached_property
    def strength_needed(self) -> int | None:
        """Return the strength that a siege needs. It can give the garrison's away, so besiegers are not told."""
        return rules.strength_needed(self._invested, self.front.rules) if self.seat.is_gm else None

    @cached_property
    def besiegers_strength(self) -> int:
        return rules.strength_of(self._invested.besiegers) if self.seat.is_gm else 0

    @property
    def needs_garrison(self) -> bool:
        return self.is_inside and borders.is_apart(self.front, self.settlement)

    def _rows(self, armies: list[Army]) -> list[ArmyRow]:
        viewer = self.seat.viewer
        seen = (army for army in armies if viewer.sees(SecretTag(army.key)))
        return [
            ArmyRow(army, strength(self.front.forces[army.key].army, army.hp) if viewer.knows(army.key) else None)
            for army in seen
        ]

    @cached_property
    def garrison(self) -> list[ArmyRow]:
        # Whom the besiegers have met elsewhere, they cannot tell to be inside.
        return self._rows(self._garrison) if self.is_inside else []

    @property
    def besiegers(self) -> list[ArmyRow]:
        return self._rows(self._besiegers)

    @cached_property
    def attackers(self) -> list[ArmyRow]:
        return self._rows(services.attackers(self.front, self.settlement)) if self.seat.is_gm else []

    @cached_property
    def relievers(self) -> list[ArmyRow]:
        return self._rows(self.front.relievers(self.siege)) if self.siege and self.seat.is_gm else []

    @cached_property
    def recruits_for_garrison(self) -> list[ArmyRow]:
        """List the friendly armies outside the walls, each with the reason why it cannot go in, if there is one."""
        outside = (army for army in self.front.loaded.armies if self.seat.is_gm and army not in self._garrison)
        friendly = (army for army in outside if not is_hostile(army, self.settlement))
        rows = (ArmyRow(army, None, garrisons.objection(self.front, army, self.settlement)) for army in friendly)
        return sorted(rows, key=lambda row: bool(row.objection))

    @cached_property
    def battles(self) -> list[Battle]:
        return [each for each in battles_at(self.front, self.settlement) if each.is_seen_by(self.seat.viewer)]

    @cached_property
    def log(self) -> list[LoggedDay]:
        """Narrate what has lately happened to the town, newest day first."""
        campaign = self.seat.campaign
        key = self.settlement.key
        entries = campaign.chronicleentry_set.filter(retired=False, mentions__contains=f" {key} ")
        passages = list(Passage.objects.filter(entry__in=entries, events__icontains=key).reverse()[:PASSAGES])[::-1]
        names = dict(Army.within(campaign).values_list("key", "name")) if passages else {}
        words = Glossary(self.front.loaded.today.catalogue, armies=names).lookup_or_slug
        days = []
        for date, same_day in groupby(passages, key=lambda each: campaign.date_at(each.minute)):
            events = (event for passage in same_day for event in msgspec.convert(passage.events, list[Event]))
            ours = (event for event in events if (town := event.facts.get("settlement")) and town.value == key)
            if lines := narrate(ours, WORDINGS, words, self.seat.viewer):
                days.append(LoggedDay(date, lines))
        return days[::-1]


def sieges_seen(seat: Seat) -> list[TownView]:
    """List the besieged and the fallen towns that the seat may see."""
    if not seat.campaign.war_rules.has_towns_at_stake:
        return []
    front = Front.of(seat.campaign)
    return [view for siege in front.sieges.values() if (view := TownView(seat, front, siege.settlement)).is_visible]
