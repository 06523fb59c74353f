"""Forms for a new campaign, its settings and its house rules."""

from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.i18n import choices, translate_lazily
from campaigns.models import Campaign
from campaigns.web.forms import RecordForm
from rulesets.kingdom.options import OPTIONS, Options


def option_fields(options: Options, *, in_battle: bool = False) -> dict[str, forms.Field]:
    return {
        name: forms.ChoiceField(
            label=translate_lazily(option.label),
            choices=choices({str(value): words for value, words in option.choices.items()}),
            initial=str(getattr(options, name)),
        )
        for name, option in OPTIONS.items()
        if option.in_battle or not in_battle
    }


def chosen_options(options: Options, cleaned: dict[str, Any]) -> Options:
    """Return the options, changed as the fields made by `option_fields` say."""
    chosen = {
        name: value for name, option in OPTIONS.items() for value in option.choices if str(value) == cleaned.get(name)
    }
    return msgspec.structs.replace(options, **chosen)


class NewCampaignForm(RecordForm[Campaign]):
    class Meta:
        model = Campaign
        fields = ["name"]


class SettingsForm(NewCampaignForm):
    class Meta:
        model = Campaign
        fields = ["name", "weeks_a_turn", "unlucky_after"]
        help_texts = {"weeks_a_turn": _("A change holds from the present turn on. Past dates stay as they are.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(option_fields(self.instance.house_rules))
        self.today = self.instance.today

    @property
    def option_rows(self) -> list[forms.BoundField]:
        return [self[name] for name in OPTIONS]

    def complete(self) -> None:
        if "weeks_a_turn" in self.changed_data:
            self.instance.past_turns = list(self.today.with_weeks_a_turn(self.instance.weeks_a_turn).past_turns)
        options = chosen_options(self.instance.house_rules, self.cleaned_data)
        if options != self.instance.house_rules:
            self.instance.options = msgspec.to_builtins(options)
