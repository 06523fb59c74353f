from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.models import Army, Caster, Unit
from battles.engine import serialization
from battles.engine.start import Combatant
from battles.forms.setup import MusterForm
from battles.games.zones.setup import Entrant, Setup, initial_state, setup_of
from rulesets.core.text import Refusal, phrase
from rulesets.zones.deployment import mustered
from rulesets.zones.state import HIGHEST


class SetupForm(MusterForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        setup = setup_of(self.instance)
        self.former = {each.key: each for each in setup.entrants}
        barracks: list[Combatant] = [
            *self.shortlisted(Unit.standing(self.campaign), self.former),
            *self.shortlisted(Caster.standing(self.campaign), self.former),
        ]
        two_sides = not (self.instance.pk or self.shortlist.is_needed) and len({each.faction for each in barracks}) == 2
        self.offer(barracks, [each.key for each in barracks] if two_sides else self.former)
        for army in self.shortlisted(Army.standing(self.campaign), self.former):
            self.offer([army], self.former)
            figures = (army.key in self.former and self.former[army.key].figures) or mustered(army.in_rules)
            for name, label, figure in zip(("force", "morale"), (_("Force"), _("Morale")), figures, strict=True):
                self.fields[f"{army.key}-{name}"] = forms.IntegerField(
                    label=label, min_value=0, max_value=HIGHEST, initial=figure
                )
        self.fields["first"] = self.side_field(
            _("The enemy, who deploys first"), setup.sides[0] if setup.sides else "", for_players=False
        )

    def _entrant(self, record: Combatant) -> Entrant:
        typed = self.cleaned_data
        key = record.key
        figures = (typed[f"{key}-force"], typed[f"{key}-morale"]) if isinstance(record, Army) else None
        return Entrant(key, record.faction.key, figures)

    def complete(self) -> None:
        entrants = tuple(map(self._entrant, self.ticked))
        first = self.cleaned_data["first"]
        sides = {each.side for each in entrants}
        if len(sides) != 2:
            raise Refusal(phrase("A battle for three zones has two sides. Tick units of exactly two."), "who")
        if first not in sides:
            raise Refusal(phrase("That side has nobody in this battle."), "first")
        if {each.key for each in entrants} == self.former.keys():
            entrants = tuple(
                Entrant(each.key, each.side, each.figures, self.former[each.key].place) for each in entrants
            )
        self.instance.setup = serialization.as_json(Setup((first, *sides - {first}), entrants))
        initial_state(self.instance)
