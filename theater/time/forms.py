from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.i18n import choices
from campaigns.models import Campaign
from rulesets.core.text import Text
from rulesets.kingdom.campaign.wordings import PURPOSES
from rulesets.kingdom.war.wordings import PURPOSES as WAR_PURPOSES
from theater.models import LONGEST_ADVANCE, MOST_HOURS, Schedule


def purposes_in(campaign: Campaign) -> dict[str, Text]:
    """Return the dice that the passing of time can call for in this campaign, with their names."""
    rules = campaign.war_rules
    of_war = (each for switch, each in WAR_PURPOSES.items() if getattr(rules, switch))
    return PURPOSES | {purpose: name for each in of_war for purpose, name in each.items()}


class SpanForm(forms.Form):
    days = forms.IntegerField(label=_("Days"), min_value=0, max_value=LONGEST_ADVANCE, required=False)
    hours = forms.IntegerField(label=_("Hours"), min_value=0, max_value=MOST_HOURS, required=False)

    def clean(self) -> None:
        self.cleaned_data |= {name: self.cleaned_data.get(name) or 0 for name in ("days", "hours")}
        if not (self.errors or self.cleaned_data["days"] or self.cleaned_data["hours"]):
            self.add_error("days", _("Say how much time passes."))


class AdvanceForm(SpanForm):
    from_minute = forms.IntegerField(widget=forms.HiddenInput)
    previewed = forms.CharField(widget=forms.HiddenInput, required=False)
    stops_for_news = forms.BooleanField(label=_("Also stop when a headquarters gets news of the enemy"), required=False)
    asks = forms.MultipleChoiceField(
        label=_("Which dice do you roll yourselves?"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, *args: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["asks"].choices = choices(purposes_in(campaign))  # type: ignore[attr-defined]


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
