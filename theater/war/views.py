"""The War page: sieges, manpower, towns and captives, as one seat may see them."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from armies import casualties
from armies.models import Army, Casualties
from campaigns.access import Seat, gm_view, member_view
from campaigns.models import Campaign, Faction
from campaigns.web.listing import searched
from campaigns.web.pages import edit, page, posted_version, refusals_as_messages, remove
from kingdoms.captives.listing import captives
from kingdoms.models import Proposal
from kingdoms.plan.armies import is_known
from kingdoms.plan.choices import awaiting_approval
from kingdoms.plan.orders import Hire, RaiseArmy
from kingdoms.recruiting import services as recruiting
from kingdoms.recruiting.manpower import manpower_of
from kingdoms.recruiting.views import may_recruit
from kingdoms.sieges.front import Front
from kingdoms.sieges.page import TownView
from rulesets.core.text import Text, listed
from rulesets.core.visibility import SecretTag
from rulesets.kingdom.war.manpower import Manpower
from rulesets.kingdom.war.settings import SECTIONS
from theater.war.alerts import town_alerts
from theater.war.settings import WarForm, save_rules

LOSSES_LISTED = 10


@dataclass(frozen=True)
class Recruitment:
    """One side's manpower, and the armies that it has coming."""

    side: Faction
    manpower: Manpower
    economy: int
    mustering: list[Army]
    for_hire: list[tuple[Army, int, int]]
    """Each company, with its weekly pay and its advance."""
    proposed: list[tuple[Proposal, Text]]
    losses: list[Casualties]
    uncounted: Text
    """The armies in the field that use none of its manpower."""


def _recruitments(seat: Seat, front: Front) -> list[Recruitment]:
    if not (sides := [side for side in front.loaded.factions.values() if may_recruit(seat, side)]):
        return []
    waiting = [
        each for each in Army.roster(seat.campaign).filter(status__in=Army.WAITING) if seat.viewer.knows(each.key)
    ]
    losses = [each for each in casualties.still_felt(seat.campaign) if seat.viewer.sees(SecretTag(each.army_key))]
    proposed = [
        (each, quote.words)
        for each, quote in awaiting_approval(seat)
        if isinstance(order := each.order, RaiseArmy | Hire) and is_known(seat, order)
    ]

    foreign = [army for army in front.loaded.armies if not army.uses_manpower and seat.viewer.knows(army.key)]

    def of(side: Faction) -> Recruitment:
        manpower = manpower_of(side)
        ours = [army for army in waiting if army.faction_id == side.pk]
        offered = (army for army in ours if army.status == Army.Status.OFFERED)
        return Recruitment(
            side,
            manpower,
            manpower.economy(front.rules) if side.is_built or (side.is_kingdom and side.population) else 0,
            [army for army in ours if army.status == Army.Status.MUSTERING],
            [(army, recruiting.weekly_pay(army), recruiting.advance_for(army)) for army in offered],
            [each for each in proposed if each[0].faction_id == side.pk],
            [each for each in losses if each.faction_id == side.pk][-LOSSES_LISTED:],
            listed([army.name for army in foreign if army.faction_id == side.pk], LOSSES_LISTED),
        )

    return list(map(of, sides))


@member_view
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    rules = seat.campaign.war_rules
    if not rules.is_on:
        return page(request, "war/off.html", {"sections": SECTIONS.values()})
    front = Front.of(seat.campaign)
    views = (TownView(seat, front, each) for each in front.settlements.values() if rules.has_towns_at_stake)
    towns = sorted((each for each in views if each.is_visible), key=lambda each: not each.siege)
    context = {
        "rules": rules,
        "notices": [each for each in town_alerts(front) if each.urgent] if seat.is_gm else [],
        "recruitments": _recruitments(seat, front),
        "page": searched(request, towns),
        "captives": captives(seat),
    }
    return page(request, "war/war.html", context)


@gm_view
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = Campaign.objects.get(pk=seat.campaign.pk)
    then = reverse("war", args=[campaign.key])
    return edit(request, seat, WarForm, campaign, "war/settings.html", save=save_rules, then=then)


@require_POST
@gm_view
def turn_on(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = Campaign.objects.get(pk=seat.campaign.pk)
    campaign.war = campaign.war | dict.fromkeys(SECTIONS, True)
    with refusals_as_messages(request):
        save_rules(seat=seat, record=campaign, version=posted_version(request))
    return redirect("war", campaign.key)


@require_POST
@gm_view
def remove_casualties(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    home = reverse("war", args=[seat.campaign.key])
    return remove(request, seat, seat.get(Casualties, key, even_retired=True), then=home, otherwise=home)
