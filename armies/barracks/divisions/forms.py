"""The forms of an order of battle."""

from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.barracks.forms import NOTES, FighterForm
from armies.barracks.tables_form import TablesForm
from armies.models import Division, DivisionTables, General, Nation, nations_of, numbers_of
from campaigns.i18n import choices
from campaigns.web.forms import RecordForm, UploadField, unpacked
from rulesets.core.text import Refusal, phrase
from rulesets.divisions.troops import check_condition


class DivisionForm(FighterForm[Division]):
    new_title = _("New division")

    class Meta:
        model = Division
        fields = ["name", "faction", "arm", "nation", "men", "experience", "morale", "fatigue", "notes"]
        widgets = NOTES
        help_texts = {"morale": _("Blank is full."), "fatigue": _("In points. Every 10 are a level.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.numbers = numbers_of(self.campaign)
        names = {key: nation.name for key, nation in nations_of(self.campaign, self.numbers).items()}
        self.fields["nation"] = forms.ChoiceField(label=_("Nation"), choices=choices(names))
        self.fields["morale"].required = False
        if not self.instance.name or self.instance.morale == self.instance.in_rules.full_morale(self.numbers):
            self.initial["morale"] = None

    def clean_morale(self) -> int:
        typed: int | None = self.cleaned_data["morale"]
        experience = self.cleaned_data.get("experience", "trained")
        return self.numbers.whole(f"experience.{experience}.morale") if typed is None else typed

    def complete(self) -> None:
        self.instance.morale = self.cleaned_data["morale"]
        check_condition(self.instance.in_rules, self.numbers)


class GeneralForm(FighterForm[General]):
    new_title = _("New general")

    class Meta:
        model = General
        fields = ["name", "faction", "bonus", "rides_with", "chief", "strategy", "notes"]
        widgets = NOTES
        help_texts = {
            "bonus": _("From 0 to 2."),
            "rides_with": _("His player gives it its orders."),
            "chief": _("Couriers ride from him and to him. His player commands the whole side."),
            "strategy": _("For a commander-in-chief: how many divisions he can handle in a battle."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["rides_with"].queryset = Division.current(self.campaign)  # type: ignore[attr-defined]


class NationForm(RecordForm[Nation]):
    class Meta:
        model = Nation
        fields = ["name", "infantry", "light_infantry", "cavalry", "artillery"]
        help_texts = dict.fromkeys(fields[1:], _("km/h on a road"))


class DivisionTablesForm(TablesForm[DivisionTables]):
    class Meta:
        model = DivisionTables
        fields: list[str] = []


class RosterForm(forms.Form):
    """Takes a roster: a new file to preview, or the file that a preview carries."""

    file = UploadField(label=_("A roster, as xlsx or CSV"), required=False)

    @property
    def is_new(self) -> bool:
        return bool(self.cleaned_data["file"])

    @cached_property
    def content(self) -> bytes:
        if not (self.is_new or self.data.get("source")):
            raise Refusal(phrase("Choose a file first."), "file")
        return bytes(self.cleaned_data["file"].read()) if self.is_new else unpacked(self.data["source"])
