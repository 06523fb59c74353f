"""The form on which a levy is chosen, with all that it would take."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.bestiary import index
from armies.forms import size_choices
from armies.models import Army
from campaigns.access import Seat
from campaigns.i18n import translate
from campaigns.models import Faction, Settlement
from campaigns.names import DIRECTION_CONTROLS, natural
from campaigns.web.forms import refusals_on
from kingdoms.access import view_of
from kingdoms.plan import armies, basket
from kingdoms.plan.orders import RaiseArmy
from kingdoms.recruiting import services
from rulesets.core.calendar import DAYS_A_WEEK, Date
from rulesets.core.text import Text, phrase
from rulesets.kingdom.war.levies import LevyTerms, highest_cr
from rulesets.kingdom_building import comparing
from rulesets.kingdom_building.play import Play

USUAL_TROOPS = "stock-army-medium"


@dataclass(frozen=True)
class Offer:
    """A levy as it would be, if it were ordered now."""

    army: Army
    terms: LevyTerms
    weekly: int
    ready: Date
    changes: list[comparing.Change]
    objections: list[Text]


class LevyForm(forms.Form):
    template = forms.ChoiceField(label=_("Troops"))
    size = forms.ChoiceField(label=_("Size"), choices=size_choices)
    settlement = forms.ChoiceField(label=_("Raised in"), required=False)
    name = forms.CharField(label=_("Name"), max_length=80, required=False)

    army: Army | None = None
    """The unsaved army, once the form has been found valid."""

    def __init__(self, data: Any, seat: Seat, side: Faction) -> None:
        given = {name: data[name] for name in self.base_fields if name in data}
        super().__init__({"template": USUAL_TROOPS, "size": "medium"} | given)
        self.seat = seat
        self.side = side
        self.fields["template"].choices = self._troops_on_offer()  # type: ignore[attr-defined]
        self.settlements = services.settlements_of(side)
        self.fields["settlement"].choices = [(each.key, self._place(each)) for each in self.settlements]  # type: ignore[attr-defined]

    def _troops_on_offer(self) -> list[tuple[str, str]]:
        """List the army templates, and the bestiary's soldiers if a link named them.

        The book's templates that differ only in size are listed once, since the size is chosen apart.
        """
        chosen = self.data["template"]
        templates = sorted(
            armies.templates_for(self.seat), key=lambda each: (each.key == chosen, each.size == "medium")
        )
        by_label = {
            self._troops(str(each) if each.campaign_id else each.army_name, each.cr): each.key for each in templates
        }
        if soldiers := index.soldiers_of(chosen):
            by_label[self._troops(soldiers.name, soldiers.army.cr)] = chosen
        return [(by_label[label], label) for label in sorted(by_label, key=natural)]

    @staticmethod
    def _troops(name: Text, cr: str | None) -> str:
        return translate(phrase("{name} · CR {cr}", name=name, cr=cr) if cr else name)

    def _place(self, settlement: Settlement) -> str:
        highest = highest_cr(settlement.buildings, self.seat.campaign.war_rules)
        return translate(phrase("{name} · up to CR {cr}", name=settlement.name, cr=highest))

    @property
    def order(self) -> RaiseArmy:
        typed = self.cleaned_data
        place = typed["settlement"] or next((each.key for each in self.settlements), "")
        name = DIRECTION_CONTROLS.sub("", typed["name"])
        # The usual troops are only called "Army".
        if (
            not name
            and typed["template"] == USUAL_TROOPS
            and (town := next((each for each in self.settlements if each.key == place), None))
        ):
            name = translate(phrase("{town} Levy", town=town.name[:60]))
        return RaiseArmy(typed["template"], typed["size"], name, place)

    def clean(self) -> None:
        if not self.errors:
            with refusals_on(self):
                self.army = armies.new_army(self.side, self.order)

    @cached_property
    def offer(self) -> Offer | None:
        if not (self.is_valid() and self.army and self.settlements):
            return None
        campaign = self.seat.campaign
        terms = services.terms_for(self.army, services.place_for_levy(self.side, self.order.settlement))
        changes, objections = self._on_a_built_kingdom() if self.side.is_built else self._on_a_typed_side(terms)
        return Offer(
            self.army,
            terms,
            armies.quote(self.side, self.order).weekly,
            campaign.today.after(terms.weeks * DAYS_A_WEEK),
            changes,
            list({translate(each): each for each in (*terms.objections, *objections)}.values()),
        )

    def _on_a_built_kingdom(self) -> tuple[list[comparing.Change], list[Text]]:
        kingdom = view_of(self.seat, self.side)
        assert kingdom
        before = kingdom.basket.before
        if not self.seat.is_gm:
            # A player's levy waits for the coming Edict phase, which has limits of its own.
            before = basket.rehearsal(before).kingdom
        allowed, strict = (Play(before.fork(), is_rehearsal=True, unwatched=True) for _each in range(2))
        trial = basket.rehearse(allowed, self.side, self.order, overruled=True)
        refusal = basket.muster(strict, trial, overruled=False)
        return comparing.changes(before, allowed.kingdom), [refusal.reason] if refusal else []

    def _on_a_typed_side(self, terms: LevyTerms) -> tuple[list[comparing.Change], list[Text]]:
        side, rules = self.side, self.seat.campaign.war_rules
        changes = []
        if side.is_kingdom and terms.unrest:
            changes.append(comparing.Change(phrase("Unrest"), side.unrest, side.unrest + terms.unrest, False))
        lost = terms.after.economy(rules) - terms.before.economy(rules)
        if side.is_kingdom and lost and side.population is not None:
            economy = side.score("economy").value
            changes.append(comparing.Change(phrase("Economy"), economy, economy + lost, False))
        reason = phrase("That costs {cost}, and the treasury of {faction} holds {treasury}.")
        blanks = {"cost": side.price(terms.price), "faction": side.name, "treasury": side.money(side.treasury)}
        return changes, [reason.filled(blanks)] if side.keeps_books and not side.affords(terms.price) else []
