"""A chronicle entry, in words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaigns.chronicle import DEEDS, linked, model_of
from campaigns.models import Campaign, ChronicleEntry
from campaigns.speech import say, stored_name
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
    headline = say(Phrase(deed.words.message, {"subject": stored_name(entry.subject)}))
    return Told(entry, headline, differences, deed.undoable and not entry.retired)


def _differences(changed: dict[str, Any], campaign: Campaign, subject: Any) -> Iterator[Difference]:
    model, name = model_of(changed["model"]), stored_name(changed["name"])
    for field_name, (before, after) in changed["fields"].items():
        field = model._meta.get_field(field_name)
        assert isinstance(field, models.Field)
        label = str(capfirst(field.verbose_name))
        if field_name == "retired":
            if changed["name"] != subject:
                states = [_("absent") if value else _("present") for value in (before, after)]
                yield Difference(name, str(capfirst(model._meta.verbose_name)), *states)
        elif isinstance(field, models.JSONField):
            was, now = (list(map(say, model.describe(campaign, field_name, value))) for value in (before, after))
            gone, come = [each for each in was if each not in now], [each for each in now if each not in was]
            pairs = zip(gone, come, strict=True) if len(gone) == len(come) else [(", ".join(gone), ", ".join(come))]
            yield from (Difference(name, label, old or "—", new or "—") for old, new in pairs)
        else:
            yield Difference(name, label, _shown(field, before, campaign), _shown(field, after, campaign))


def _shown(field: "models.Field[Any, Any]", value: Any, campaign: Campaign) -> str:
    if value in (None, ""):
        return "—"
    if isinstance(field, models.ForeignKey):
        return str(linked(field, campaign).filter(key=value).first())
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return str(dict(field.flatchoices).get(value, value))
