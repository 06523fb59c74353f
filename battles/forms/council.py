"""The GM's choices about a battle's odds."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from battles.models import Battle


class CouncilForm(forms.Form):
    """The GM's preferences for one battle."""

    def __init__(self, data: Any, battle: Battle, unplayed: Mapping[str, str]) -> None:
        super().__init__(data)
        if unplayed:
            self.fields["commanded"] = forms.MultipleChoiceField(
                label=_("Let the app command this army"),
                help_text=_(
                    "Each round it puts its orders on the card, where you can overrule them. "
                    "It goes on commanding if you press “Play it out”."
                ),
                choices=list(unplayed.items()),
                initial=battle.commanded,
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
        self.fields["odds_shown"] = forms.TypedChoiceField(
            coerce=int,
            label=_("In this battle, players see"),
            help_text=_("Odds count every army and stat, so they give away something of what is hidden."),
            choices=Battle.Shown.choices,
            initial=battle.odds_shown,
        )
