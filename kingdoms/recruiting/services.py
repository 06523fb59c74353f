"""Raising a levy, and offering and hiring mercenaries."""

from dataclasses import replace

from armies.models import Army, Siege
from campaigns.access import Seat, as_key
from campaigns.history import chronicle
from campaigns.models import Faction, Settlement
from campaigns.names import numbered
from catalogue.models import catalogue_of
from kingdoms import change_types
from kingdoms.consequences import stir
from kingdoms.recruiting.manpower import manpower_of
from rulesets.core.calendar import DAYS_A_WEEK
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.campaign.settlements import ACADEMY
from rulesets.kingdom.war import levies
from rulesets.kingdom.war.levies import LevyTerms


def settlements_of(side: Faction) -> list[Settlement]:
    """List a side's settlements, with the best place for a levy first."""
    rules = side.campaign.war_rules
    besieged = set(Siege.current(side.campaign).values_list("settlement", flat=True))
    every = side.settlement_set.filter(retired=False)
    return sorted(every, key=lambda each: (each.pk in besieged, -levies.highest_cr(each.buildings, rules)))


def place_for_levy(side: Faction, key: str) -> Settlement:
    """Return the side's settlement with this key, or its best one if no key is given."""
    if found := next((each for each in settlements_of(side) if key in ("", each.key)), None):
        return found
    if key:
        raise Refusal(phrase("Its settlement is no longer in the kingdom, or in the plan."))
    raise Refusal(phrase("A levy is raised in a settlement, and {side} has none.", side=side.name))


def terms_for(army: Army, settlement: Settlement) -> LevyTerms:
    campaign = army.campaign
    manpower = manpower_of(army.faction)
    terms = levies.levy_terms(army.in_rules, settlement.buildings, manpower, catalogue_of(campaign), campaign.war_rules)
    if Siege.current(campaign).filter(settlement=settlement).exists():
        reason = phrase("Nothing can be raised in {town} during the siege.", town=settlement.name)
        return replace(terms, objections=(reason, *terms.objections))
    return terms


def levy(*, seat: Seat, army: Army, settlement: Settlement) -> None:
    """Pay for a new army, and set it mustering. The caller has dealt with the objections to it."""
    with chronicle.change(seat, change_types.LEVIED, army) as recorder:
        terms = terms_for(army, settlement)
        army.name = free_name(army.faction, army.name)
        army.status = Army.Status.MUSTERING
        army.garrison = settlement
        army.ready_on = seat.campaign.today.day + terms.weeks * DAYS_A_WEEK
        army.tactics_owed += ACADEMY in army.faction.buildings
        recorder.pay(army.faction, terms.price, "raising", army.name)
        recorder.save(army)
        # A built kingdom has had this Unrest already, at the levy's place in its plan.
        if not army.faction.is_built:
            stir(recorder, army.faction, unrest=terms.unrest)


def free_name(side: Faction, wanted: str) -> str:
    """Return the wanted name, numbered if an army of this side has it, in the field or not yet."""
    others = side.army_set.filter(retired=False, status__in=[*Army.STANDING, *Army.WAITING])
    return numbered(wanted, others.values_list("name", flat=True))


def offer(*, seat: Seat, army: Army, key: str) -> None:
    """Offer a new company to its side. A second press, with the same `key`, does nothing."""
    with chronicle.change(seat, change_types.OFFERED, army) as recorder:
        if not Army.within(seat.campaign).filter(key=key).exists():
            army.key = key
            army.name = free_name(army.faction, army.name)
            army.status = Army.Status.OFFERED
            army.mercenary = True
            recorder.save(army)


def on_offer(side: Faction, key: str) -> Army:
    offered = Army.roster(side.campaign).filter(faction=side, status=Army.Status.OFFERED)
    if not (company := offered.filter(key=as_key(key)).first()):
        raise Refusal(phrase("That company is no longer for hire."))
    return company


def weekly_pay(company: Army) -> int:
    return levies.mercenary_pay(company.as_raised, catalogue_of(company.campaign), company.campaign.war_rules)


def advance_for(company: Army) -> int:
    return weekly_pay(company) * company.campaign.war_rules.mercenary_weeks


def hire(*, seat: Seat, company: Army) -> None:
    rules = seat.campaign.war_rules
    with chronicle.change(seat, change_types.HIRED, company) as recorder:
        recorder.pay(company.faction, advance_for(company), "hiring", company.name)
        company.status = Army.Status.MUSTERING
        company.mercenary = True
        company.weeks_prepaid = rules.mercenary_weeks
        company.ready_on = seat.campaign.today.day + rules.mercenary_days
        company.garrison = next(iter(settlements_of(company.faction)), None)
        recorder.save(company)
