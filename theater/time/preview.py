"""What an advance will do to pay and Morale, before it is made."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from django.core.paginator import Page
from django.http import HttpRequest

from armies.models import Army
from armies.payroll.day import LoadedDay
from campaigns.models import Campaign, Faction
from campaigns.web.listing import page_of
from rulesets.core.calendar import Date
from rulesets.kingdom.campaign import upkeep
from rulesets.kingdom.tables import HIGHEST_MORALE, LOWEST_MORALE
from theater.war.day import LoadedWar

ROWS = 15


@dataclass
class ArmyPreview:
    army: Army
    morale_before: int
    morale_after: int = HIGHEST_MORALE
    paid: int = 0
    """What the army is paid, in the unit of its side's treasury."""
    arrears: int = 0
    unpaid_on: list[Date] = field(default_factory=list)
    leaderless: int = 0
    disbands_on: Date | None = None

    @property
    def is_in_trouble(self) -> bool:
        return bool(self.unpaid_on or self.leaderless or self.disbands_on)


class SidePreview(NamedTuple):
    faction: Faction
    treasury_after: int
    prospects: list[ArmyPreview]

    @property
    def paid(self) -> int:
        return self.faction.treasury - self.treasury_after


def fingerprint(until: int, accounts: list[SidePreview]) -> str:
    """Return a digest of what a preview promises: when time stops, and what becomes of each treasury and army."""
    treasuries = [(each.faction.key, each.faction.treasury, each.treasury_after) for each in accounts]
    armies = [vars(each) | {"army": each.army.key} for account in accounts for each in account.prospects]
    return sha256(repr((until, treasuries, armies)).encode()).hexdigest()


def paged(request: HttpRequest, accounts: list[SidePreview]) -> tuple["Page[ArmyPreview]", list[SidePreview]]:
    """Return a page of the armies, and the sides with only that page's armies. Armies in trouble come first."""
    every = (each for account in accounts for each in account.prospects)
    shown = page_of(request, sorted(every, key=lambda each: not each.is_in_trouble), ROWS)
    return shown, [
        account._replace(prospects=[each for each in shown if each.army.faction_id == account.faction.pk])
        for account in accounts
    ]


def preview(campaign: Campaign, days: int) -> list[SidePreview]:
    """Run these days' pay without saving, and return what becomes of each treasury and its armies."""
    loaded = LoadedDay(campaign)
    today = loaded.today
    prospects = {
        army.key: ArmyPreview(army, today.morale(force))
        for army, force in zip(loaded.armies, today.forces, strict=True)
    }
    war = LoadedWar(loaded) if campaign.war_rules.has_towns_at_stake else None
    for date, events in upkeep.preview_days(today, days):
        if war and date.ends_week:
            war.recover()
        for event in events:
            assert event.reveals
            prospect = prospects[event.reveals.force]
            if event.kind in ("unpaid", "withheld"):
                prospect.unpaid_on.append(date)
            elif event.kind == "leaderless":
                prospect.leaderless += 1
            elif event.kind == "deserted":
                prospect.disbands_on = date
                if "morale" in event.facts:
                    prospect.morale_after = LOWEST_MORALE - 1
    for payment in today.payments:
        prospects[payment.army].paid += payment.amount
    for force in today.forces:
        prospect = prospects[force.key]
        prospect.morale_after = min(prospect.morale_after, today.morale(force))
        prospect.arrears = force.now.arrears
    return [
        SidePreview(faction, realm.treasury, [prospects[army.key] for army, _troop in loaded.forces_of(faction)])
        for pk, faction in loaded.factions.items()
        if (realm := loaded.realms[pk])
    ]
