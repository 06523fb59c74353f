"""Forms for a new campaign and for its settings."""

from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from battles.games.registry import GAMES
from campaigns.forms import chosen_options, option_fields
from campaigns.i18n import choices, translate
from campaigns.models import Campaign
from campaigns.models.campaign import MASS_COMBAT
from campaigns.web.forms import ExplainedRadios, RecordForm
from rulesets.core.stock_calendars import PRESETS
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.options import BOOK, OPTIONS, house_differences
from rulesets.kingdom.war.settings import ALL_ON


class CampaignForm(RecordForm[Campaign]):
    differences = house_differences()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        games = [
            (name, ExplainedRadios.label(translate(game.title), translate(game.about))) for name, game in GAMES.items()
        ]
        self.fields["rulesets"] = forms.MultipleChoiceField(
            label=_("Which rules does it use?"),
            choices=games,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": _("Tick at least one game.")},
        )


class NewCampaignForm(CampaignForm):
    rules = forms.ChoiceField(
        label=_("Mass combat is played"),
        choices=[("book", _("By the book")), ("house", _("With Banneret’s house rules"))],
        widget=forms.RadioSelect,
        required=False,
    )
    has_stakes = forms.BooleanField(
        label=_("War with stakes"),
        help_text=_("Banneret’s own rules for levies, sieges, conquest, captives and missions."),
        required=False,
    )
    calendar = forms.ChoiceField(
        label=_("Calendar"),
        choices=[("", _("No calendar")), *choices({key: preset.name for key, preset in PRESETS.items()})],
        help_text=_("Settings can change its months and the starting date."),
        required=False,
    )

    class Meta:
        model = Campaign
        fields = ["name", "rulesets", "distances"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.update(rulesets=[MASS_COMBAT], distances=Campaign.Distances.HEXES)

    def complete(self) -> None:
        rules = self.cleaned_data["rules"]
        if not rules and self.instance.plays_mass_combat:
            raise Refusal(phrase("Choose one. Settings can change each rule later."), "rules")
        if rules == "book":
            self.instance.options = msgspec.to_builtins(BOOK)
        if self.cleaned_data["has_stakes"] and self.instance.plays_mass_combat:
            self.instance.war = msgspec.to_builtins(ALL_ON)
        if preset := PRESETS.get(self.cleaned_data["calendar"]):
            self.instance.keep_dates(self.instance.today.with_calendar(preset.calendar, preset.start))


class SettingsForm(CampaignForm):
    class Meta:
        model = Campaign
        fields = ["name", "rulesets", "distances", "weeks_a_turn", "unlucky_after"]
        help_texts = {"weeks_a_turn": _("A change holds from the present turn on. Past dates stay as they are.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(option_fields(self.instance.house_rules))
        self.today = self.instance.today
        if self.today.follows_months:
            self.fields["weeks_a_turn"].help_text = _("Not used while turns follow the calendar’s months.")

    @property
    def option_rows(self) -> list[forms.BoundField]:
        return [self[name] for name in OPTIONS]

    def complete(self) -> None:
        if "weeks_a_turn" in self.changed_data and not self.today.follows_months:
            self.instance.keep_dates(self.today.with_weeks_a_turn(self.instance.weeks_a_turn))
        options = chosen_options(self.instance.house_rules, self.cleaned_data)
        if options != self.instance.house_rules:
            self.instance.options = msgspec.to_builtins(options)
