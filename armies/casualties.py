"""The soldiers that a side has under arms, and those that its battles have cost it."""

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from armies.models import Army, Casualties
from campaigns.history.recorder import Recorder
from campaigns.models import Campaign, Faction
from rulesets.kingdom.army import army as rules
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


def _under_arms(faction: Faction) -> int:
    """Sum the manpower of a side's armies. Most need only their size and CR read, since this is asked for often."""
    armies = Army.roster(faction.campaign).filter(
        faction=faction, status__in=[*Army.STANDING, Army.Status.MUSTERING], mercenary=False, is_foreign=False
    )
    rows = list(armies.order_by().values_list("pk", "size", Coalesce("unit_type__cr", "cr")))
    unrated = [pk for pk, _size, cr in rows if not cr]
    return sum(manpower_of(rules.Army("", size, cr)) for _pk, size, cr in rows if cr) + sum(
        manpower_of(army.as_raised) for army in (armies.filter(pk__in=unrated) if unrated else ())
    )


def manpower_used(faction: Faction) -> Manpower:
    """Count what a side uses of its manpower. The population and the total are left for the caller to give."""
    campaign = faction.campaign
    losses = list(still_felt(campaign).filter(faction=faction))
    since = first_mourned_turn(campaign)
    return Manpower(
        0,
        0,
        _under_arms(faction),
        sum(each.dead * each.manpower_each for each in losses if each.turn >= since),
        sum(each.prisoners * each.manpower_each for each in losses),
    )
