"""Formatting of chronicle entries for display."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from armies.models import Army
from campaigns.access import Seat
from campaigns.history.chronicle import CHANGE_TYPES, linked, model_of
from campaigns.i18n import stored_name, translate
from campaigns.models import Campaign, ChronicleEntry, Passage
from catalogue.models import catalogue_of
from kingdoms import log
from kingdoms.models import catalogue_of as kingdom_catalogue
from rulesets.core.calendar import Date
from rulesets.core.events import Event, LogLine, narrate_last
from rulesets.core.text import Text
from rulesets.core.visibility import OWN
from rulesets.divisions.campaign import wordings as of_hours
from rulesets.kingdom.campaign import wordings as of_days
from rulesets.kingdom.glossary import SHEET_LABELS, Glossary
from rulesets.kingdom.war import wordings as of_war
from rulesets.kingdom_building.entries import Catalogue
from theater.chronicle.stories import Facts, payments_of, story_of
from theater.models import Appointment, JournalEntry
from theater.story.journal import written_in

WORDINGS = of_days.WORDINGS | of_hours.WORDINGS | of_war.WORDINGS
BOOKKEEPING = (
    "minute",
    "engaged",
    "days_unled",
    "days_rested",
    "fought_on",
    "has_fought",
    "heroes",
    "trained_on",
    "reported_in",
    "payments_missed",
    "back_on",
    "last_commander",
    "past_turns",
    "is_built",
    "played_until",
    "matches_typed",
    "ready_on",
    "days_camped",
    "asked_on",
    "sacked_in",
    "taken_from",
    "siege_key",
    "edited",
)
"""Fields that undo needs, and a viewer does not."""


UNLISTED = ("theater.dispatch", "kingdoms.proposal", "kingdoms.demand", "campaigns.revelation")
"""Models that are only bookkeeping."""


class Difference(NamedTuple):
    name: str
    what: str
    before: str
    after: str


class Day(NamedTuple):
    date: Date
    lines: list[LogLine]


class EntryView(NamedTuple):
    entry: ChronicleEntry
    date: Date
    story: list[Text]
    differences: list[Difference]
    undoable: bool
    written: JournalEntry | None


class EntryFormatter:
    """Formats chronicle entries for one seat. With `about`, the key of an army, it leaves out the other armies."""

    def __init__(self, seat: Seat, about: str = "", *, with_kingdoms: bool = False, last_lines: int = 0) -> None:
        self.seat = seat
        self.campaign = seat.campaign
        self.viewer = seat.viewer
        self.about = about
        self.with_kingdoms = with_kingdoms or not about
        self.last_lines = last_lines
        """How many lines at the end of a day of the armies are wanted, or 0 for all of them."""
        self.catalogue = catalogue_of(seat.campaign)

    @cached_property
    def _namesakes(self) -> dict[str, str]:
        return Army.distinct_names(self.campaign)

    @cached_property
    def _kingdom_catalogue(self) -> Catalogue:
        return kingdom_catalogue(self.campaign)

    def _played_lines(self, entries: Sequence[ChronicleEntry]) -> dict[int, list[LogLine]]:
        """Narrate what these entries played in a kingdom or in the war, by the entry's id."""
        played = [entry for entry in entries if CHANGE_TYPES[entry.deed].kind in ("kingdom", "war")]
        found: dict[int, list[LogLine]] = defaultdict(list)
        for passage in Passage.objects.filter(entry__in=played) if played else ():
            found[passage.entry_id] += self._narrate(passage, msgspec.convert(passage.events, list[Event]))
        return found

    def _with_side(self, changed: dict[str, Any]) -> dict[str, Any]:
        """Add an army's side to its name, if another side has an army of that name."""
        distinct = self._namesakes.get(changed["key"], "")
        return changed | {"name": distinct} if distinct.startswith(f"{changed['name']} (") else changed

    def format_all(self, entries: Sequence[ChronicleEntry], most: int | None = None) -> list[EntryView]:
        """Format these entries, each with at most this many of its raw changes."""
        payments = payments_of(entries)
        lines = self._played_lines(entries)
        journal = written_in(self.seat, entries)
        return [
            self._format(
                Facts(entry, payments[entry.pk], self.catalogue, lines[entry.pk]), most, journal.get(entry.key)
            )
            for entry in entries
        ]

    def _format(self, facts: Facts, most: int | None, written: JournalEntry | None) -> EntryView:
        entry = facts.entry
        entry.campaign = self.campaign
        shown = [
            self._with_side(each)
            for each in entry.changes
            if each["model"] not in UNLISTED
            and (not self.about or each["key"] == self.about or each["model"] != "armies.army")
        ]
        every = (each for changed in shown for each in differences_in(changed, self.campaign, entry.subject))
        differences = list(islice(every, most))
        differences += map(figure_difference, entry.figures)
        return EntryView(
            entry,
            self.campaign.date_at(entry.minute),
            story_of(facts),
            differences,
            CHANGE_TYPES[entry.deed].undoable and not entry.retired,
            written,
        )

    def days(self, passages: Iterable[Passage]) -> list[Day]:
        """Narrate these passages, grouped by day."""
        days: dict[Date, list[LogLine]] = {}
        for passage in passages:
            if lines := self._lines(passage):
                days.setdefault(self.campaign.date_at(passage.minute), []).extend(lines)
        return [Day(*day) for day in days.items()]

    def _concerns(self, event: Event) -> bool:
        tag = event.reveals
        return not self.about or bool(tag and (tag.force == self.about or (self.with_kingdoms and tag.figure == OWN)))

    def _lines(self, passage: Passage) -> list[LogLine]:
        events = msgspec.convert(passage.events, list[Event])
        if any(map(log.is_of_kingdom, events)):
            return self._narrate(passage, events) if self.with_kingdoms else []
        return self._narrate(passage, list(filter(self._concerns, events)))

    def _narrate(self, passage: Passage, events: list[Event]) -> list[LogLine]:
        if any(map(log.is_of_kingdom, events)):
            return log.lines_of(events, self._kingdom_catalogue, self.viewer)
        words = Glossary(self.catalogue, armies=passage.names).lookup_or_slug
        return narrate_last(self.last_lines or len(events), events, WORDINGS, words, self.viewer)


def figure_difference(noted: dict[str, Any]) -> Difference:
    return Difference(
        noted["name"], translate(SHEET_LABELS[noted["figure"]]), str(noted["before"]), str(noted["after"])
    )


def differences_in(changed: dict[str, Any], campaign: Campaign, subject: Any) -> Iterator[Difference]:
    """Yield the differences that one record's change made, without the fields that are only bookkeeping."""
    model = model_of(changed["model"])
    name = stored_name(changed["name"])
    for field_name, (before, after) in changed["fields"].items():
        if field_name in BOOKKEEPING or before == after:
            continue
        field = model._meta.get_field(field_name)
        assert isinstance(field, models.Field)
        label = str(capfirst(field.verbose_name))
        if field_name == "retired":
            if changed["name"] != subject:
                yield Difference(
                    name, str(capfirst(model._meta.verbose_name)), "", _("removed") if after else _("added")
                )
        elif isinstance(field, models.JSONField):
            was, now = (list(map(translate, model.describe(campaign, field_name, value))) for value in (before, after))
            removed = [each for each in was if each not in now]
            added = [each for each in now if each not in was]
            if len(removed) == len(added):
                pairs = list(zip(removed, added, strict=True))
            else:
                pairs = [(", ".join(removed), ", ".join(added))]
            yield from (Difference(name, label, old or "—", new or "—") for old, new in pairs)
        else:
            yield Difference(name, label, _shown(field, before, campaign), _shown(field, after, campaign))


def _shown(field: "models.Field[Any, Any]", value: Any, campaign: Campaign) -> str:
    if value in (None, ""):
        return "—"
    if isinstance(field, models.ForeignKey):
        return str(linked(field, campaign).filter(key=value).first())
    if field is Appointment._meta.get_field("day"):
        return translate(campaign.date_of(value).words)
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, float):
        return translate(value)
    return str(dict(field.flatchoices).get(value, value))
