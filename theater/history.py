"""The chronicle for a player: what happened to the armies that they know, and nothing that the GM wrote."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from armies.models import Army
from campaigns import chronicle
from campaigns.access import Seat
from campaigns.models import ChronicleEntry
from rulesets.events import Line
from rulesets.kingdom.campaign.calendar import Date
from rulesets.words import Phrase, Text
from rulesets.words import phrase as _
from theater.chronicle_lines import Difference, Teller, differences_in, figure_difference

TOLD_FIELDS = ("hp", "morale", "status", "size", "tactics", "resources", "arrears")
"""Any other field stays out, so a new one cannot leak."""
DAYS_TOLD, LINES_TOLD, DIFFERENCES_TOLD, NAMES_TOLD = 28, 60, 15, 5
"""Of one entry. An army's own history has all of its share."""


class Episode(NamedTuple):
    date: Date
    headline: Text
    differences: list[Difference]
    lines: list[Line]
    battle: str
    is_abridged: bool


def entries_about(seat: Seat, armies: Sequence[Army]) -> QuerySet[ChronicleEntry]:
    about = reduce(or_, (Q(mentions__contains=f" {army.key} ") for army in armies), Q(pk__in=[]))
    # An edit that changed only the GM's notes would still show that there are some, and orders are secret.
    edits = Q(deed__in=["army-edited", "edited", "placed", "march-ordered"])
    found = ChronicleEntry.current(seat.campaign).filter(about)
    names = {army.key: army.name for army in armies}
    rows = found.filter(edits).values_list("pk", "changes", "figures")
    silent = [pk for pk, changes, figures in rows if not (_told(changes, names) or _revised(figures, names))]
    return found.exclude(pk__in=silent)


def _told(changes: list[dict[str, Any]], names: dict[str, str]) -> list[dict[str, Any]]:
    return [
        each | {"name": names[each["key"]], "fields": fields}
        for each in changes
        if each["model"] == "armies.army"
        and each["key"] in names
        and (fields := {name: change for name, change in each["fields"].items() if name in TOLD_FIELDS})
    ]


def _revised(figures: list[dict[str, Any]], names: dict[str, str]) -> list[dict[str, Any]]:
    return [each | {"name": names[each["key"]]} for each in figures if each.get("key") in names]


def _mentioned(entry: ChronicleEntry, names: dict[str, str]) -> Text:
    keys = set(entry.mentions.split())
    found = [name for key, name in names.items() if key in keys]
    return tuple(found) if len(found) <= NAMES_TOLD else _("{number} armies", number=len(found))


def _headline(entry: ChronicleEntry, names: dict[str, str]) -> Text:
    deed = chronicle.DEEDS[entry.deed]
    if deed.kind in ("time", "battles"):
        return chronicle.headline(entry)
    if deed.slug == "revised-by-admin":
        return _("An admin changed a rule that these armies follow: {armies}.", armies=_mentioned(entry, names))
    # Under its present name: an earlier one may have been the GM's own.
    subjects = [names[each["key"]] for each in entry.changes if each["key"] in names and each["name"] == entry.subject]
    if subjects:
        return Phrase(deed.words.message, {"subject": subjects[0]})
    return _("Changes to {armies}.", armies=_mentioned(entry, names))


def episodes(seat: Seat, entries: Sequence[ChronicleEntry], armies: Sequence[Army]) -> list[Episode]:
    names, teller = {army.key: army.name for army in armies}, Teller(seat, armies[0].key if len(armies) == 1 else "")
    found = []
    for entry in entries:
        passes_time = chronicle.DEEDS[entry.deed].kind == "time"
        passages = list(entry.passages.reverse()[: DAYS_TOLD + 1])[::-1] if passes_time else []
        for passage in passages:
            passage.names = names
        differences = [
            each for changed in _told(entry.changes, names) for each in differences_in(changed, seat.campaign, "")
        ]
        differences += [figure_difference(each) for each in _revised(entry.figures, names)]
        lines = [line for day in teller.days(passages[-DAYS_TOLD:]) for line in day.lines]
        found.append(
            Episode(
                seat.campaign.date_at(entry.minute),
                _headline(entry, names),
                differences[:DIFFERENCES_TOLD],
                lines[-LINES_TOLD:],
                entry.battle_key,
                len(differences) > DIFFERENCES_TOLD or len(lines) > LINES_TOLD or len(passages) > DAYS_TOLD,
            )
        )
    return found
