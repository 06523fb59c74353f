"""The soldiers that a side has under arms, and those that its battles have cost it."""

from django.db.models import Q, QuerySet

from armies.models import Army, Casualties
from campaigns.history.recorder import Recorder
from campaigns.models import Campaign, Faction
from rulesets.kingdom.war.manpower import Manpower, Toll, manpower_a_soldier, manpower_of


def record(recorder: Recorder, army: Army, toll: Toll, captor: Faction | None) -> None:
    prisoners = toll.prisoners if captor else 0
    if toll.dead or prisoners:
        casualties = Casualties(
            campaign=army.campaign,
            faction=army.faction,
            name=army.name,
            army_key=army.key,
            turn=recorder.entry.campaign.today.turn,
            dead=toll.dead,
            prisoners=prisoners,
            captor=captor if prisoners else None,
            manpower_each=manpower_a_soldier(army.in_rules) if army.uses_manpower else 0,
        )
        recorder.save(casualties)


def first_mourned_turn(campaign: Campaign) -> int:
    """Return the earliest turn whose dead still use manpower."""
    return campaign.today.turn - campaign.war_rules.mourning_turns + 1


def still_felt(campaign: Campaign) -> QuerySet[Casualties]:
    """Query the casualties that have prisoners still held, or dead who still use manpower."""
    return Casualties.current(campaign).filter(
        Q(prisoners__gt=0) | Q(dead__gt=0, turn__gte=first_mourned_turn(campaign))
    )


def manpower_used(faction: Faction) -> Manpower:
    """Count what a side uses of its manpower. The population and the total are left for the caller to give."""
    campaign = faction.campaign
    armies = Army.roster(campaign).filter(faction=faction, status__in=[*Army.STANDING, Army.Status.MUSTERING])
    losses = list(still_felt(campaign).filter(faction=faction))
    since = first_mourned_turn(campaign)
    return Manpower(
        0,
        0,
        sum(manpower_of(army.as_raised) for army in armies if army.uses_manpower),
        sum(each.dead * each.manpower_each for each in losses if each.turn >= since),
        sum(each.prisoners * each.manpower_each for each in losses),
    )
