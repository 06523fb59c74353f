"""The heroes' own fight is a battle under another ruleset. Its result is offered to the kingdom battle."""

from dataclasses import dataclass

from django import forms
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from battles.forms.tools import Tool
from battles.models import Battle
from rulesets.kingdom.battle.commands import Heroics
from rulesets.kingdom.battle.state import Battle as FoughtBattle
from rulesets.kingdom.battle.state import HeroesResult, TakenHeroics
from rulesets.kingdom.catalogue.catalogue import HIGHEST_VALUE

USUAL: dict[HeroesResult, int] = {"won": 4, "lost": -4}


@dataclass(frozen=True)
class Offer:
    fight: Battle
    result: HeroesResult
    taken: TakenHeroics | None

    @property
    def amount(self) -> int:
        return USUAL.get(self.result, 0)

    @property
    def is_outdated(self) -> bool:
        """Say whether the fight has changed since its result was taken."""
        if not self.taken:
            return False
        if self.taken.result == "unknown":
            return self.taken.amount * self.amount < 0 or self.result == "unfinished"
        return self.taken.result != self.result

    @property
    def is_open(self) -> bool:
        """Say whether the GM has something to decide."""
        return self.is_outdated or (not self.taken and self.result != "unfinished")


def offers(battle: Battle, fought: FoughtBattle) -> list[Offer]:
    """Return an offer for each of the heroes' fights. A removed fight stays for as long as its bonus does."""
    found = (Offer(fight, _result(fight), fought.heroics.get(fight.key)) for fight in battle.heroes_fights.all())
    return [offer for offer in found if not offer.fight.retired or (offer.taken and offer.taken.amount)]


def _result(fight: Battle) -> HeroesResult:
    outcome = fight.status != Battle.Status.DRAFT and fight.rules.outcome(fight.state())
    if not outcome:
        return "unfinished"
    if outcome.winner is None:
        return "drawn"
    return "won" if outcome.winner == fight.heroes else "lost"


class HeroicsTool(Tool):
    title = _("What the heroes’ fight changes")
    state: FoughtBattle
    result: HeroesResult

    def prepare(self) -> None:
        offer = next((each for each in offers(self.battle, self.state) if each.fight.key == self.subject), None)
        if not offer or not (offer.taken or offer.is_open):
            raise Http404
        self.result = offer.result
        self.fields["amount"] = forms.IntegerField(
            label=_("Heroics, on OM and DV"),
            min_value=-HIGHEST_VALUE,
            max_value=HIGHEST_VALUE,
            initial=offer.amount,
            help_text=_("Usually +4 for a win and −4 for a loss. 0 declines it."),
        )
        heroes = [force.key for force in self.state.fighting if force.side == offer.fight.heroes]
        self.fields["armies"] = forms.MultipleChoiceField(
            label=_("For these armies"),
            choices=[(force.key, force.army.name) for force in self.state.fighting],
            initial=list(offer.taken.armies) if offer.taken and offer.taken.armies else heroes,
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )

    def clean(self) -> None:
        if self.cleaned_data.get("amount") and not self.cleaned_data.get("armies"):
            self.add_error("armies", _("Tick at least one army."))

    def command(self) -> Heroics:
        return Heroics(tuple(self.cleaned_data["armies"]), self.cleaned_data["amount"], self.subject, self.result)
