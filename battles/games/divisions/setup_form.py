from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.models import Division, numbers_of
from battles.engine import serialization
from battles.forms.setup import MusterForm
from battles.games.divisions.setup import Entrant, Setup, initial_state, setup_of
from campaigns.i18n import choices, translate_lazily
from campaigns.models import Faction
from rulesets.core.text import Refusal, phrase
from rulesets.divisions.glossary import SECTOR_NAMES
from rulesets.divisions.setup import MOST_ROUNDS
from rulesets.divisions.tables import GROUNDS


class SetupForm(MusterForm):
    rain = forms.BooleanField(label=_("It rains"), required=False)
    rounds = forms.IntegerField(label=_("Rounds until night"), min_value=1, max_value=MOST_ROUNDS)
    sectors = forms.IntegerField(
        label=_("Sectors"), min_value=1, max_value=3, required=False, help_text=_("Blank is as many as can be manned.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.former = setup = setup_of(self.instance)
        arrivals = {each.key: each.arrives for each in setup.entrants}
        divisions = self.shortlisted(Division.standing(self.campaign), arrivals)
        rounds = setup.rounds or numbers_of(self.campaign).whole("count.rounds.number")
        self.initial.update(rain=setup.rain, rounds=rounds, sectors=setup.sectors)
        self.offer(divisions, arrivals)
        for division in divisions:
            self.fields[f"{division.key}-arrives"] = forms.IntegerField(
                label=_("Arrives in round"),
                min_value=0,
                max_value=MOST_ROUNDS,
                required=False,
                initial=arrivals.get(division.key) or None,
            )
        self.factions = {
            each.key: each
            for each in Faction.current(self.campaign).filter(pk__in=Division.standing(self.campaign).values("faction"))
        }
        listed = [("", _("Nobody")), *((key, each.name) for key, each in self.factions.items())]
        self.fields["defender"] = forms.ChoiceField(
            label=_("Who defends"), choices=listed, initial=setup.defender, required=False
        )
        for sector, name in SECTOR_NAMES.items():
            self.fields[f"ground-{sector}"] = forms.ChoiceField(
                label=translate_lazily(name), choices=choices(GROUNDS), initial=setup.ground.get(sector)
            )

    @property
    def grounds(self) -> list[forms.BoundField]:
        return [self[f"ground-{sector}"] for sector in SECTOR_NAMES]

    def complete(self) -> None:
        typed = self.cleaned_data
        sides: dict[str, str] = {}
        # Allies fight as one side, under the name of the first.
        for division in sorted(self.ticked, key=lambda each: each.faction.key not in self.former.sides):
            sides.setdefault(division.faction.camp, division.faction.key)
        if len(sides) != 2:
            raise Refusal(phrase("A battle of divisions has two sides. Tick divisions of exactly two."), "who")
        defender = typed["defender"] and sides.get(self.factions[typed["defender"]].camp)
        if defender is None:
            raise Refusal(phrase("That side has nobody in this battle."), "defender")
        setup = Setup(
            tuple(sides.values()),
            tuple(
                Entrant(each.key, sides[each.faction.camp], typed[f"{each.key}-arrives"] or 0) for each in self.ticked
            ),
            defender,
            {sector: ground for sector in SECTOR_NAMES if (ground := typed[f"ground-{sector}"]) != "open"},
            typed["rain"],
            typed["rounds"],
            typed["sectors"],
            {side: position for side, position in self.former.positions.items() if side in sides.values()},
        )
        self.instance.setup = serialization.as_json(setup)
        initial_state(self.instance)
