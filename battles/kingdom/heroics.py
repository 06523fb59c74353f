"""The heroes' own fight is a battle under another ruleset. Its result is offered to the kingdom battle."""

from typing import NamedTuple

from django import forms
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from battles.models import Battle
from battles.tools import Tool
from rulesets.kingdom import state
from rulesets.kingdom.catalogue import HIGHEST_VALUE
from rulesets.kingdom.commands import Heroics

USUAL = 4


class Offer(NamedTuple):
    fight: Battle
    amount: int | None
    """None until the fight is over."""


def offers(battle: Battle, fought: state.Battle) -> list[Offer]:
    fights = (each for each in battle.heroes_fights.all() if not each.retired and each.key not in fought.heroes_fights)
    return [Offer(fight, _amount(fight)) for fight in fights]


def _amount(fight: Battle) -> int | None:
    outcome = fight.status != Battle.Status.DRAFT and fight.rules.outcome(fight.state())
    if not outcome:
        return None
    return 0 if outcome.winner is None else USUAL if outcome.winner == fight.heroes else -USUAL


class HeroicsTool(Tool):
    title = _("What the heroes’ fight changes")
    state: state.Battle

    def prepare(self) -> None:
        offer = next((each for each in offers(self.battle, self.state) if each.fight.key == self.subject), None)
        if not offer or offer.amount is None:
            raise Http404
        self.fields["amount"] = forms.IntegerField(
            label=_("Heroics, on OM and DV"),
            min_value=-HIGHEST_VALUE,
            max_value=HIGHEST_VALUE,
            initial=offer.amount,
            help_text=_("Usually +4 for a win and −4 for a loss. 0 declines it."),
        )
        self.fields["armies"] = forms.MultipleChoiceField(
            label=_("For these armies"),
            choices=[(force.key, force.army.name) for force in self.state.fighting],
            initial=[force.key for force in self.state.fighting if force.side == offer.fight.heroes],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )

    def clean(self) -> None:
        if self.cleaned_data.get("amount") and not self.cleaned_data.get("armies"):
            self.add_error("armies", _("Tick at least one army."))

    def command(self) -> Heroics:
        return Heroics(tuple(self.cleaned_data["armies"]), self.cleaned_data["amount"], self.subject)
