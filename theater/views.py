from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from armies.models import Army
from armies.stat_blocks import block_of
from battles.models import Battle
from campaigns.access import Seat, gm_view, signed_in
from campaigns.models import Faction, Settlement
from campaigns.models.faction import SCORES
from campaigns.pages import page
from catalogue.models import catalogue_of
from commanders.models import Commander
from rulesets.kingdom.glossary import Glossary
from rulesets.modifiers import break_down
from theater import demo


@require_POST
def create_demo(request: HttpRequest) -> HttpResponse:
    return redirect(demo.create(signed_in(request)))


@gm_view
def overview(request: HttpRequest, seat: Seat) -> HttpResponse:
    armies = Army.roster(seat.campaign).filter(status__in=Army.STANDING)
    factions = Faction.current(seat.campaign).select_related("campaign").prefetch_related("penalty_set")
    commanders = Commander.current(seat.campaign).select_related("campaign", "captor")
    context = {
        "sides": [
            (
                faction,
                {name: faction.score(name).value for name in SCORES},
                [army for army in armies if army.faction_id == faction.pk],
            )
            for faction in factions
        ],
        "can_fight": len(armies) > 1,
        "battles": Battle.listed(seat.campaign).exclude(status=Battle.Status.SETTLED),
        "owed_tactics": [army for army in armies if army.tactics_owed],
        "routed": [army for army in armies if army.status == Army.Status.ROUTED],
        "commanders": commanders.filter(
            Q(boons_owed__gt=0, status=Commander.Status.FREE) | Q(status=Commander.Status.CAPTURED)
        ),
    }
    return page(request, "theater/overview.html", context)


@gm_view
def faction_page(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    faction, catalogue = seat.get(Faction, key), catalogue_of(seat.campaign)
    armies = Army.roster(seat.campaign).filter(faction=faction, status__in=Army.STANDING)
    context = {
        "faction": faction,
        "scores": {name: break_down(faction.score(name), Glossary(catalogue), seat.reader) for name in SCORES},
        "armies": [(army, block_of(army, seat.campaign, catalogue, seat.reader)) for army in armies],
        "settlements": Settlement.current(seat.campaign).filter(faction=faction),
    }
    return page(request, "theater/faction.html", context)
