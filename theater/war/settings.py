"""The form for the rules of war, and what becomes of levies and sieges when their rules are turned off."""

from typing import Any

import msgspec
from django import forms

from armies.models import Army
from campaigns.access import Seat
from campaigns.history import chronicle, records
from campaigns.i18n import translate
from campaigns.models import Campaign
from campaigns.web.forms import ExplainedRadios, RecordForm
from kingdoms.sieges import services as sieges
from kingdoms.sieges.front import Front
from rulesets.kingdom.war.settings import NO_WAR, SECTIONS, WarRules
from theater.war.day import take_the_field


class WarForm(RecordForm[Campaign]):
    class Meta:
        model = Campaign
        fields: list[str] = []

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        rules = self.instance.war_rules
        for switch, section in SECTIONS.items():
            label = ExplainedRadios.label(translate(section.name), translate(section.about))
            self.fields[switch] = forms.BooleanField(label=label, required=False, initial=getattr(rules, switch))
            for name, number in section.numbers.items():
                usual = getattr(NO_WAR, name)
                self.fields[name] = forms.IntegerField(
                    label=translate(number.label),
                    min_value=number.least,
                    max_value=number.most,
                    required=False,
                    initial=None if getattr(rules, name) == usual else getattr(rules, name),
                    widget=forms.NumberInput({"placeholder": usual}),
                )

    @property
    def sections(self) -> list[tuple[forms.BoundField, list[forms.BoundField]]]:
        return [(self[switch], [self[name] for name in section.numbers]) for switch, section in SECTIONS.items()]

    def complete(self) -> None:
        typed = {name: self.cleaned_data[name] for name in WarRules.__struct_fields__}
        rules = WarRules(**{name: value for name, value in typed.items() if value is not None})
        self.instance.war = msgspec.to_builtins(rules)


def save_rules(*, seat: Seat, record: Campaign, version: int) -> None:
    """Save the rules. Levies take the field, sieges end and walls are whole again, if their rules are now off."""
    with chronicle.change(seat, chronicle.EDITED, record) as recorder:
        records.require_current_and_editable(record, version)
        recorder.save(record)
        front = Front.of(record)
        rules = front.rules
        for siege in front.sieges.values():
            if not (rules.conquest if siege.has_fallen else rules.sieges):
                sieges.end(recorder, siege)
        for army in () if rules.recruiting else Army.roster(record).filter(status=Army.Status.MUSTERING):
            take_the_field(recorder, front, army)
        if not rules.has_towns_at_stake:
            recorder.update_all([(army, {"garrison": None}) for army in front.loaded.armies])
            recorder.update_all([(each, {"damage": 0, "eaten": 0.0}) for each in front.settlements.values()])
