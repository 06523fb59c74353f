"""Who holds which town, who besieges it, and who stands at its gates."""

from collections.abc import Iterator
from functools import cached_property
from typing import Self

from armies.models import Army, Siege
from armies.payroll.day import LoadedDay
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.models import Campaign, Faction, Settlement
from campaigns.models.campaign import map_of
from kingdoms.change_types import TOWN_FATES
from kingdoms.models import catalogue_of
from kingdoms.sieges import towns
from rulesets.core.calendar import DAYS_A_WEEK, MINUTES_A_DAY
from rulesets.core.events import Fact, Value
from rulesets.core.hex_map import HexMap
from rulesets.kingdom.campaign.day import CampaignArmy
from rulesets.kingdom.war.sieges import Investment
from rulesets.kingdom.war.towns import WalledTown, town_event
from rulesets.kingdom_building.entries import Catalogue


class Front:
    """A campaign's settlements and sieges, beside its loaded armies. To change them, load it under the lock."""

    def __init__(self, loaded: LoadedDay) -> None:
        self.loaded = loaded
        self.campaign = loaded.campaign
        self.rules = loaded.campaign.war_rules
        self._towns: dict[int, WalledTown] = {}

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        return cls(LoadedDay(campaign))

    @cached_property
    def settlements(self) -> dict[int, Settlement]:
        found = {each.pk: each for each in self.campaign.settlement_set.filter(retired=False)}
        for each in found.values():
            each.faction = self.loaded.factions[each.faction_id]
        return found

    @cached_property
    def sieges(self) -> dict[int, Siege]:
        """Return the sieges by the id of their settlement."""
        found = {each.settlement_id: each for each in self.campaign.siege_set.filter(retired=False)}
        for each in found.values():
            each.settlement = self.settlements[each.settlement_id]
            each.faction = self.loaded.factions[each.faction_id]
        return found

    @cached_property
    def hex_map(self) -> HexMap | None:
        found = map_of(self.campaign)
        return found.hex_map if found else None

    @cached_property
    def catalogue(self) -> Catalogue:
        return catalogue_of(self.campaign)

    @cached_property
    def forces(self) -> dict[str, CampaignArmy]:
        return {force.key: force for force in self.loaded.today.forces}

    def settlement(self, key: str) -> Settlement:
        if found := self.settlement_or_none(key):
            return found
        raise chronicle.Stale

    def settlement_or_none(self, key: str) -> Settlement | None:
        return next((each for each in self.settlements.values() if each.key == key), None)

    def besieged_in(self, siege: str) -> Settlement | None:
        """Return the settlement that the siege with this key surrounds, if it still does."""
        return next((each.settlement for each in self.sieges.values() if each.key == siege), None)

    def place_of(self, settlement: Settlement) -> str:
        """Return the label of a settlement's hex, or "" if it is not on a map."""
        return self.hex_map.place_of(settlement.key, settlement.name) if self.hex_map else ""

    def is_elsewhere(self, army: Army, settlement: Settlement) -> bool:
        """Say whether the map shows an army in another hex than a settlement's."""
        place = army.place and self.place_of(settlement)
        return bool(place) and place != army.place

    def town(self, settlement: Settlement) -> WalledTown:
        if settlement.pk not in self._towns:
            realm = self.loaded.realms[settlement.faction_id]
            self._towns[settlement.pk] = towns.walled(settlement, self.catalogue, realm)
        return self._towns[settlement.pk]

    def garrison(self, settlement: Settlement) -> list[Army]:
        """List the armies behind a settlement's walls. Its reserves are among them."""
        return [army for army in self.loaded.armies if settlement.pk in (army.garrison_id, army.reserve_id)]

    def besiegers(self, siege: Siege) -> list[Army]:
        return [army for army in self.loaded.armies if army.siege_id == siege.pk]

    def in_hex(self, settlement: Settlement) -> list[Army]:
        place = self.place_of(settlement)
        return [army for army in self.loaded.armies if place and army.place == place]

    def defenders(self, settlement: Settlement) -> list[Army]:
        """List the garrison, and with no siege, the friendly armies in the hex that would run for the walls."""
        garrison = self.garrison(settlement)
        near = () if settlement.pk in self.sieges else self.in_hex(settlement)
        return garrison + [each for each in near if each not in garrison and not is_hostile(each, settlement)]

    def free_to_come(self, settlement: Settlement) -> list[Army]:
        """List the armies that have no post, and that are in a settlement's hex or else not on its map."""
        idle = (each for each in self.loaded.armies if not (each.engaged or each.siege_id or each.reserve_id))
        there = (each for each in idle if not self.is_elsewhere(each, settlement))
        return [each for each in there if each.garrison_id != settlement.pk and each.garrison_id not in self.sieges]

    def relievers(self, siege: Siege) -> list[Army]:
        return [each for each in self.free_to_come(siege.settlement) if each.faction.camp != siege.faction.camp]

    def at_the_gates(self) -> Iterator[tuple[Settlement, list[Army]]]:
        """Yield each town that has no siege, with the enemies that have halted in its hex."""
        for settlement in self.settlements.values() if self.rules.has_towns_at_stake and self.hex_map else ():
            halted = [each for each in self.in_hex(settlement) if not (each.engaged or each.march.get("route"))]
            enemies = [each for each in halted if is_hostile(each, settlement)]
            if enemies and settlement.pk not in self.sieges and not self._has_just_met_its_fate(settlement):
                yield settlement, enemies

    def _has_just_met_its_fate(self, settlement: Settlement) -> bool:
        """Say whether a town was sacked, razed or spared in the last week, so that its takers are still about."""
        fates = self.campaign.chronicleentry_set.filter(
            deed__in=[TOWN_FATES[fate].slug for fate in ("sack", "raze", "leave")],
            retired=False,
            minute__gt=self.campaign.minute - DAYS_A_WEEK * MINUTES_A_DAY,
        )
        return fates.filter(mentions__contains=f" {settlement.key} ").exists()

    def investment(self, siege: Siege) -> Investment:
        return self.invested(siege.settlement, siege.faction.key, self.besiegers(siege), siege.weeks, siege.hunger)

    def invested(
        self, settlement: Settlement, side: str, besiegers: list[Army], weeks: int = 0, hunger: int = 0
    ) -> Investment:
        """Return a settlement for the rules, as these armies would besiege it."""
        outside, inside = ([self.forces[army.key] for army in each] for each in (besiegers, self.defenders(settlement)))
        return Investment(self.town(settlement), side, outside, inside, weeks, hunger)

    def save_town(self, recorder: Recorder, settlement: Settlement) -> None:
        """Save what the rules have done to a settlement's walls and stores."""
        town = self.town(settlement)
        recorder.update_all([(settlement, {"damage": town.damage, "eaten": float(town.eaten)})])

    def tell(
        self, recorder: Recorder, kind: str, settlement: Settlement, enemy: Faction | None, **facts: Value | Fact | None
    ) -> None:
        """Record an event that the settlement's side is told of, and so is `enemy`."""
        recorder.mention(settlement)
        if enemy:
            recorder.mention(enemy)
            facts.setdefault("side", enemy.name)
        recorder.record_events([town_event(kind, self.town(settlement), enemy.key if enemy else "", **facts)], {})


def is_hostile(army: Army, settlement: Settlement) -> bool:
    return army.faction.camp != settlement.faction.camp
