"""Forms for a campaign itself, its kingdoms and settlements, and a user's account."""

from contextlib import suppress
from typing import Any

import msgspec
from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.utils.translation import gettext_lazy as _

from campaigns import accounts
from campaigns.forms import RecordForm
from campaigns.models import Campaign, Faction, Settlement, User
from campaigns.speech import choices, say, say_lazily
from rulesets.kingdom.options import OPTIONS, Options
from rulesets.kingdom.settlements import BUILDINGS, Building
from rulesets.kingdom.tables import SIZES

KINGDOM_FIELDS = ("economy", "loyalty", "stability", "unrest", "control_dc")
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


class NewAccountForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")
        self.fields["password2"].help_text = ""


class SignInForm(AuthenticationForm):
    """Takes a name in any letter case, or as it is known at a table. Among namesakes, the password tells which."""

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data.get("username", "")
        *first, last = accounts.usernames_for(typed) or [typed]
        for username in first:
            self.cleaned_data["username"] = username
            with suppress(forms.ValidationError):
                return super().clean()
        self.cleaned_data["username"] = last or None
        return super().clean()

    def get_invalid_login_error(self) -> forms.ValidationError:
        return forms.ValidationError(_("That name and that password do not go together."), code="invalid_login")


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


class FactionForm(RecordForm[Faction]):
    class Meta:
        model = Faction
        fields = ["name", "kind", "color", "emblem", *KINGDOM_FIELDS, "will", "treasury", "income", "overdraft", "xp"]
        fields += ["alliance"]
        help_texts = {
            "kind": _("A change to or from a party converts the treasury and the income, at 500 gp to the BP."),
            "alliance": _("On the map, sides with the same name here are friends. All others are enemies."),
            "control_dc": _("20 + hexes + districts. For a party, the DC of its Will saves."),
            "treasury": _("In BP. A party’s is in gp, at 500 to the BP."),
            "income": _("Only for the forecast: it is never booked by itself."),
        }


class SettlementForm(RecordForm[Settlement]):
    class Meta:
        model = Settlement
        fields = ["name", "faction"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for slug, building in BUILDINGS.items():
            self.fields[slug] = forms.IntegerField(
                label=say(building.name),
                help_text=self._uses(building),
                min_value=0,
                max_value=MOST_BUILDINGS,
                required=False,
                initial=self.instance.buildings.get(slug),
            )

    def _uses(self, building: Building) -> str:
        uses = [_("Defense +%(defense)s each") % {"defense": building.defense}] if building.defense else []
        if building.houses:
            houses = (
                _("Houses a religious army up to: %(size)s")
                if building.religious
                else _("Houses an army up to: %(size)s")
            )
            uses.append(houses % {"size": say(SIZES[building.houses].name)})
        return " · ".join(uses)

    def complete(self) -> None:
        built = self.instance.buildings | {slug: self.cleaned_data[slug] for slug in BUILDINGS}
        self.instance.buildings = {slug: count for slug, count in built.items() if count}
