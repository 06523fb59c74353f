from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from battles.models import Battle
from campaigns.access import Seat, member_view
from campaigns.history.chronicle import Stale
from campaigns.i18n import translate
from campaigns.models.campaign import MASS_COMBAT
from campaigns.web.dice_forms import DieField
from campaigns.web.pages import posted_version, refusals_as_messages, report
from kingdoms.conquest import borders, services
from kingdoms.sieges.page import TownView
from rulesets.core.text import Refusal
from rulesets.kingdom.war.conquest import TOWN_FATES


class FateForm(forms.Form):
    """What an occupation may need beside the choice. Its inputs stand outside their form, which is `#fate`."""

    def __init__(self, data: Any, town: TownView) -> None:
        super().__init__(data)
        assert town.siege
        seat, winner = town.seat, town.siege.faction
        if winner.is_kingdom and (seat.is_gm or seat.campaign.players_type_dice):
            hint = _("For an occupation. Blank is rolled for you.")
            self.fields["typed"] = DieField(services.OCCUPATION, label=_("Stability check"), help_text=hint)
        if seat.is_gm and not borders.knows_borders(winner, town.front, town.settlement):
            label = _("It does not touch its new realm, and is held only while it has a garrison")
            self.fields["is_apart"] = forms.BooleanField(label=label, required=False)
        for field in self.fields.values():
            field.widget.attrs["form"] = "fate"


def fate_context(town: TownView) -> dict[str, Any]:
    """Return what the winner's choice adds to a page, if this seat has one to make."""
    if not (town.siege and town.may_choose_fate):
        return {}
    return {"fallen": town.siege, "fates": services.choices(town.front, town.siege), "fate_form": FateForm(None, town)}


def for_battle(seat: Seat, battle: Battle) -> dict[str, Any]:
    """Return what a town adds to the GM's page for a battle that was fought over it."""
    if not (seat.is_gm and battle.ruleset == MASS_COMBAT and seat.campaign.war_rules.has_towns_at_stake):
        return {}
    keys = battle.setup.get("siege", ""), battle.setup.get("settlement", "")
    found = seat.campaign.settlement_set.filter(Q(siege__key=keys[0]) | Q(key=keys[1]), retired=False)
    if not (any(keys) and (settlement := found.first())):
        return {}
    is_settled = battle.status == Battle.Status.SETTLED
    return {"fought_over": settlement} | (fate_context(TownView.named(seat, settlement.key)) if is_settled else {})


@require_POST
@member_view
def choose_fate(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    choice = request.POST.get("choice", "")
    town = TownView.find(seat, key)
    war = reverse("war", args=[seat.campaign.key])
    if not (town and town.may_choose_fate and choice in TOWN_FATES):
        # The same answer for a second press, and for a town that is none of this seat's business.
        messages.error(request, translate(Stale().reason))
        return redirect(war)
    home = town.settlement.war_url
    with refusals_as_messages(request):
        form = FateForm(request.POST, town)
        if not form.is_valid():
            raise Refusal(str(form.errors["typed"][0]))
        entry = services.decide(
            seat=seat, settlement=key, version=posted_version(request), choice=choice, **form.cleaned_data
        )
        report(request, seat, entry, then=home)
        return redirect(home if seat.is_gm or TOWN_FATES[choice].occupies else war)
    return redirect(home)
