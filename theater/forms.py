from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.models import Army
from campaigns import chronicle
from campaigns.models import Campaign
from campaigns.speech import choices
from rulesets.kingdom.campaign.wordings import PURPOSES
from theater.models import LONGEST_ADVANCE, Schedule


class DaysForm(forms.Form):
    days = forms.IntegerField(label=_("Days"), min_value=1, max_value=LONGEST_ADVANCE)


class AdvanceForm(DaysForm):
    from_minute = forms.IntegerField(widget=forms.HiddenInput)
    asks = forms.MultipleChoiceField(
        label=_("Which dice do you roll yourselves?"),
        choices=choices(PURPOSES),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


class ScheduleForm(forms.ModelForm[Schedule]):
    running = forms.BooleanField(label=_("Let time pass by itself"), required=False)
    zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [(zone, zone) for zone in sorted(available_timezones() - {"localtime"})]
    )

    class Meta:
        model = Schedule
        fields = ["running", "days", "weekday", "hour", "zone"]
        widgets = {"hour": forms.TimeInput(attrs={"type": "time"}, format="%H:%M")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["running"] = self.instance.due is not None or not self.instance.pk


class ChronicleFilter(forms.Form):
    army = forms.ChoiceField(label=_("Army"), required=False)
    kind = forms.ChoiceField(
        label=_("Kind"), choices=[("", _("Everything")), *choices(chronicle.KINDS)], required=False
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        armies = Army.current(campaign).values_list("key", "name")
        self.fields["army"].choices = [("", _("Every army")), *armies]  # type: ignore[attr-defined]

    def chosen(self, name: str) -> str:
        self.is_valid()
        return str(self.cleaned_data.get(name, ""))
