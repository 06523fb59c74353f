from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.models import Character
from battles.engine import serialization
from battles.forms.setup import MusterForm
from battles.games.skirmish.setup import Entrant, Setup, initial_state, setup_of
from battles.games.skirmish.tools import HexesField
from campaigns.i18n import translate
from rulesets.core.hexes import HexGrid
from rulesets.core.text import Refusal, phrase
from rulesets.skirmish.setup import BOARD, SETTINGS
from rulesets.skirmish.state import Options

BLIND_SPOTS = [("mirror", _("Wide: it mirrors the field of vision")), ("narrow", _("Narrow: only straight behind"))]
PERIPHERIES = [("subtract", _("Comes off the score, in points")), ("halve", _("Is a percentage of the score"))]


class SetupForm(MusterForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.former = setup = setup_of(self.instance)
        last = self.campaign.battle_set.filter(ruleset="skirmish", retired=False).first()
        options = setup_of(last).options if last and not self.instance.pk else setup.options
        placed = [each.key for each in setup.entrants]
        self.offer(self.shortlisted(Character.standing(self.campaign), placed), placed)
        self.fields |= {
            "width": forms.IntegerField(
                label=_("Width"), min_value=BOARD[0], max_value=BOARD[1], initial=setup.grid.width
            ),
            "height": forms.IntegerField(
                label=_("Height"), min_value=BOARD[0], max_value=BOARD[1], initial=setup.grid.height
            ),
            "blocked": HexesField(initial=" ".join(setup.blocked)),
            "blind_spot": forms.ChoiceField(label=_("Blind spot"), choices=BLIND_SPOTS),
            "periphery": forms.ChoiceField(label=_("The penalty from the periphery"), choices=PERIPHERIES),
        }
        for name, (label, lowest, highest) in SETTINGS.items():
            self.fields[name] = forms.IntegerField(label=translate(label), min_value=lowest, max_value=highest)
        self.initial.update({name: getattr(options, name) for name in Options.__struct_fields__})
        if self.instance.parent:
            self.fields["heroes"] = self.side_field(_("The heroes’ side"), self.instance.heroes, for_players=True)

    @property
    def settings(self) -> list[forms.BoundField]:
        return [self[name] for name in Options.__struct_fields__]

    @property
    def has_bad_setting(self) -> bool:
        return any(field.errors for field in self.settings)

    def complete(self) -> None:
        typed = self.cleaned_data
        grid = HexGrid(typed["width"], typed["height"])
        options = Options(**{name: typed[name] for name in Options.__struct_fields__})
        kept = {
            each.key: each
            for each in self.former.entrants
            if grid == self.former.grid and each.at not in typed["blocked"]
        }
        entrants = tuple(kept.get(record.key, Entrant(record.key)) for record in self.ticked)
        self.instance.setup = serialization.as_json(Setup(entrants, grid, typed["blocked"], options))
        self.instance.heroes = typed.get("heroes", "")
        sides = [side.key for side in initial_state(self.instance).sides]
        if self.instance.parent and self.instance.heroes not in sides:
            raise Refusal(phrase("That side has nobody in this battle."), "heroes")
