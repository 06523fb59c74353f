"""A chronicle entry, in words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaigns.chronicle import DEEDS, linked, model_of
from campaigns.models import Campaign, ChronicleEntry
from campaigns.speech import say
from rulesets.kingdom.glossary import SHEET_LABELS
from rulesets.words import Phrase


class Difference(NamedTuple):
    name: str
    what: str
    before: str
    after: str


class Told(NamedTuple):
    entry: ChronicleEntry
    headline: str
    differences: list[Difference]
    undoable: bool


def tell(entry: ChronicleEntry, campaign: Campaign) -> Told:
    deed = DEEDS[entry.deed]
    differences = [
        difference for changed in entry.changes for difference in _differences(changed, campaign, entry.subject)
    ]
    differences += [
        Difference(each["name"], say(SHEET_LABELS[each["figure"]]), str(each["before"]), str(each["after"]))
        for each in entry.figures
    ]
    headline = say(Phrase(deed.words.message, {"subject": entry.subject}))
    return Told(entry, headline, differences, deed.undoable and not entry.retired)


def _differences(changed: dict[str, Any], campaign: Campaign, subject: str) -> Iterator[Difference]:
    model = model_of(changed["model"])
    for name, (before, after) in changed["fields"].items():
        field = model._meta.get_field(name)
        assert isinstance(field, models.Field)
        if name == "retired":
            if changed["name"] != subject or model._meta.model_name == "penalty":
                states = [_("absent") if value else _("present") for value in (before, after)]
                yield Difference(changed["name"], str(capfirst(model._meta.verbose_name)), *states)
        else:
            shown = [
                _shown(model, field, value, other, campaign) for value, other in ((before, after), (after, before))
            ]
            yield Difference(changed["name"], str(capfirst(field.verbose_name)), *shown)


def _shown(model: Any, field: "models.Field[Any, Any]", value: Any, other: Any, campaign: Campaign) -> str:
    if value in (None, "", [], {}) and not isinstance(other, dict):
        return "—"
    if isinstance(field, models.ForeignKey):
        return str(linked(field, campaign).filter(key=value).first())
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(field, models.JSONField):
        return ", ".join(map(say, model.describe(campaign, field.name, value, other))) or "—"
    return str(dict(field.flatchoices).get(value, value))
