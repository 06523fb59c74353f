"""Choosing which dice the app stops to ask for."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from battles.engine import drafts
from battles.engine.drafts import EVERY_FORCE
from battles.models import Battle
from campaigns.fog import Fog
from campaigns.i18n import choices


class AsksForm(forms.Form):
    def __init__(self, data: Any, battle: Battle, forces: Mapping[str, str]) -> None:
        super().__init__(data)
        self.kinds = battle.rules.kinds_of_roll
        self.explicit = dict(battle.asks)
        wanted = drafts.asked(battle, Fog(battle.campaign))
        for force, name in {EVERY_FORCE: _("Everyone"), **forces}.items():
            asked = wanted.get(force, ())
            self.fields[force] = forms.MultipleChoiceField(
                label=name,
                choices=choices({kind: label for kind, (label, _purposes) in self.kinds.items()}),
                initial=[kind for kind, (_label, purposes) in self.kinds.items() if purposes[0] in asked],
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )

    def asks(self) -> dict[str, list[str]]:
        """Return the purposes to stop for, by force.

        A force that was not changed stays on the default, which follows whether a player has it.
        """
        return self.explicit | {
            force: [purpose for kind in kinds for purpose in self.kinds[kind][1]]
            for force, kinds in self.cleaned_data.items()
            if force in self.changed_data
        }
