from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.models import Army
from campaigns.history import chronicle
from campaigns.i18n import choices
from campaigns.models import Campaign

LONGEST_MENU = 100


class ChronicleFilter(forms.Form):
    army = forms.ChoiceField(label=_("Army"), required=False)
    kind = forms.ChoiceField(
        label=_("Kind"), choices=[("", _("Everything")), *choices(chronicle.KINDS)], required=False
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        armies = list(Army.distinct_names(campaign).items())
        # Among very many, an army's chronicle is reached from its sheet.
        armies = armies if len(armies) <= LONGEST_MENU else [each for each in armies if each[0] == data.get("army")]
        self.fields["army"].choices = [("", _("Every army")), *armies]  # type: ignore[attr-defined]

    def chosen(self, name: str) -> str:
        self.is_valid()
        return str(self.cleaned_data.get(name, ""))
