"""Forms for a campaign itself, its kingdoms and settlements, and a user's account."""

from typing import Any

import msgspec
from django import forms
from django.contrib.auth.forms import BaseUserCreationForm
from django.utils.translation import gettext_lazy as _

from campaigns.forms import RecordForm
from campaigns.models import Campaign, Faction, Settlement, User
from campaigns.speech import choices, say, say_lazily
from rulesets.kingdom.options import OPTIONS, Options
from rulesets.kingdom.settlements import DEFENSES

KINGDOM_FIELDS = ("economy", "loyalty", "stability", "unrest", "control_dc", "treasury")
MOST_BUILDINGS = 12


def option_fields(options: Options, *, in_battle: bool = False) -> dict[str, forms.Field]:
    return {
        name: forms.ChoiceField(
            label=say_lazily(option.label),
            choices=choices({str(value): words for value, words in option.choices.items()}),
            initial=str(getattr(options, name)),
        )
        for name, option in OPTIONS.items()
        if option.in_battle or not in_battle
    }


def chosen_options(options: Options, cleaned: dict[str, Any]) -> Options:
    chosen = {
        name: value for name, option in OPTIONS.items() for value in option.choices if str(value) == cleaned.get(name)
    }
    return msgspec.structs.replace(options, **chosen)


class OwnerForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")
        self.fields["password2"].help_text = ""


class PreferencesForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["language", "theme"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            assert isinstance(field, forms.ChoiceField)
            field.choices = [("", _("As the browser says")), *list(field.widget.choices)[1:]]


class NewCampaignForm(RecordForm[Campaign]):
    unique_name = False

    class Meta:
        model = Campaign
        fields = ["name"]


class SettingsForm(NewCampaignForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(option_fields(self.instance.house_rules))

    @property
    def option_rows(self) -> list[forms.BoundField]:
        return [self[name] for name in OPTIONS]

    def complete(self) -> None:
        options = chosen_options(self.instance.house_rules, self.cleaned_data)
        if options != self.instance.house_rules:
            self.instance.options = msgspec.to_builtins(options)


class FactionForm(RecordForm[Faction]):
    class Meta:
        model = Faction
        fields = ["name", "kind", "color", "emblem", *KINGDOM_FIELDS, "xp"]
        help_texts = {
            "kind": _("A faction without a kingdom makes no Loyalty checks and takes no penalties."),
            "control_dc": _("20 + hexes + districts."),
        }

    @property
    def kingdom_rows(self) -> list[forms.BoundField]:
        return [self[name] for name in KINGDOM_FIELDS]


class SettlementForm(RecordForm[Settlement]):
    class Meta:
        model = Settlement
        fields = ["name", "faction"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for slug, building in DEFENSES.items():
            self.fields[slug] = forms.IntegerField(
                label=say(building.name),
                help_text=_("Defense +%(defense)s each") % {"defense": building.defense},
                min_value=0,
                max_value=MOST_BUILDINGS,
                required=False,
                initial=self.instance.buildings.get(slug),
            )

    def complete(self) -> None:
        built = self.instance.buildings | {slug: self.cleaned_data[slug] for slug in DEFENSES}
        self.instance.buildings = {slug: count for slug, count in built.items() if count}
