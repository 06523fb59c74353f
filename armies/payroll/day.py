"""A campaign's armies as the rules of time see them, and the writing back of what a day did."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import asdict

from armies.models import Army
from campaigns.history.recorder import Recorder
from campaigns.models import Campaign, Faction
from campaigns.names import with_sides
from catalogue.models import catalogue_of
from rulesets.kingdom.campaign.day import CampaignArmy, CampaignDay, Realm, Upkeep

ORDERS = ("engaged", "fought_on", "trained_on", "pay_withheld", "pays_twice", "forages", "unreplaced")


class LoadedDay:
    """A `CampaignDay`, loaded in a fixed number of queries. To save it, load it under the campaign's lock."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.factions = {
            faction.pk: faction
            for faction in campaign.faction_set.filter(retired=False)
            .select_related("kingdom")
            .prefetch_related("penalty_set")
        }
        for faction in self.factions.values():
            if faction.is_built:
                faction.kingdom.campaign = campaign
        self.realms = {pk: faction.realm() for pk, faction in self.factions.items()}
        standing = campaign.army_set.filter(retired=False, status__in=Army.STANDING)
        self.armies = list(standing.select_related("commander").prefetch_related("unit_type").order_by(*Army.PAY_ORDER))
        for army in self.armies:
            army.faction = self.factions.get(army.faction_id) or army.faction
        forces = [force_of(army, self.realms[army.faction_id]) for army in self.armies]
        self.today = CampaignDay(campaign.today, forces, catalogue_of(campaign), campaign.house_rules)

    @property
    def names(self) -> dict[str, str]:
        return with_sides((army.key, army.name, army.faction.name) for army in self.armies)

    def forces_of(self, faction: Faction) -> Iterable[tuple[Army, CampaignArmy]]:
        pairs = zip(self.armies, self.today.forces, strict=True)
        return [(army, force) for army, force in pairs if army.faction_id == faction.pk]

    def save(self, recorder: Recorder) -> None:
        recorder.update_all(
            [
                (army, asdict(force.now) | (_disbanding(army) if force.now.status == Army.Status.DISBANDED else {}))
                for army, force in zip(self.armies, self.today.forces, strict=True)
            ]
        )
        armies = {army.key: army for army in self.armies}
        lines = defaultdict(list)
        in_reserve = {force.key for force in self.today.forces if force.in_reserve}
        for realm, key, amount in self.today.payments:
            lines[realm].append((-amount, "reserve" if key in in_reserve else "upkeep", armies[key].name))
        for faction in self.factions.values():
            if faction.key in lines:
                recorder.book(faction, lines[faction.key])
                recorder.save(faction)
        recorder.record_events(self.today.events, self.names)


def _disbanding(army: Army) -> dict[str, object]:
    """Return the values that an army takes when it disbands, beside its status."""
    last_commander = army.commander.key if army.commander else army.last_commander
    return {"commander": None, "last_commander": last_commander, "reserve": None, "garrison": None, "siege": None}


def force_of(army: Army, realm: Realm | None) -> CampaignArmy:
    commander = army.commander
    return CampaignArmy(
        army.key,
        army.as_raised,
        Upkeep(*(getattr(army, name) for name in Upkeep.__struct_fields__)),
        realm,
        has_commander=commander is not None,
        commander_back_on=commander.back_on if commander else None,
        unlucky=army.is_unlucky,
        is_mercenary=army.mercenary,
        pay_rate=army.campaign.war_rules.mercenary_rate if army.mercenary else 1,
        in_reserve=army.reserve_id is not None,
        **{name: getattr(army, name) for name in ORDERS},
    )
