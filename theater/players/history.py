"""The chronicle for a player: what happened to the armies that they know, and nothing that the GM wrote."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from campaigns.access import Seat
from campaigns.fog import PAGE
from campaigns.history import chronicle
from campaigns.models import ChronicleEntry, Passage
from commanders.change_types import RANSOMED
from kingdoms.change_types import MISSION_IN_BATTLE, MISSION_SETTLED
from kingdoms.models import Kingdom, Mission
from rulesets.core.calendar import Date
from rulesets.core.events import LogLine
from rulesets.core.text import Text, phrase
from rulesets.core.visibility import OWN, SecretTag
from theater.chronicle.formatting import Day, Difference, EntryFormatter, differences_in, figure_difference
from theater.models import JournalEntry
from theater.story.journal import written_in

VISIBLE_FIELDS = {
    "armies.army": ("hp", "morale", "status", "size", "tactics", "resources", "arrears"),
    "commanders.commander": ("status",),
}
"""The fields whose changes a player sees. Any other field stays out, so a new one cannot leak."""
# How much of one entry a list shows. The entry's own page has the rest.
DAYS_SHOWN = 28
LINES_SHOWN = 60
DIFFERENCES_SHOWN = 15
NAMES_SHOWN = 5

Followed = dict[str, str]
"""The names, by key, of the armies that a player knows and the commanders that they play."""


class PlayerEntry(NamedTuple):
    key: str
    date: Date
    headline: Text
    differences: list[Difference]
    days: list[Day]
    battle: str
    is_abridged: bool
    written: JournalEntry | None = None


def kingdoms_read(seat: Seat) -> list[str]:
    """List the keys of the built kingdoms whose turns a player may read."""
    keys = Kingdom.current(seat.campaign).values_list("key", flat=True)
    return [key for key in keys if seat.viewer.sees(SecretTag(key, PAGE))]


def entries_about(seat: Seat, names: Followed, *, with_sides: bool) -> QuerySet[ChronicleEntry]:
    """Return the entries that a player may read about these armies and commanders.

    `with_sides` adds the turns of the kingdoms that they may read, their own sides' wars, and the journal.
    """
    about = reduce(or_, (Q(mentions__contains=f" {key} ") for key in names), Q(pk__in=[]))
    played = [*chronicle.change_types_of("kingdom"), *chronicle.change_types_of("time")]
    for key in kingdoms_read(seat) if with_sides else ():
        about |= Q(mentions__contains=f" {key} ", deed__in=played)
    of_war = [RANSOMED.slug, *chronicle.change_types_of("war"), *chronicle.change_types_of("time")]
    sides = (tag.force for tag in seat.viewer.revealed if tag.figure == OWN)
    for key in sorted(sides) if with_sides and seat.campaign.war_rules.is_on else ():
        about |= Q(mentions__contains=f" {key} ", deed__in=of_war)
    if with_sides:
        about |= Q(key__in=JournalEntry.read_by(seat.campaign, seat.viewer, seat.user).values("key"))
    # An edit that changed only the GM's notes would still show that there are some, and orders are secret.
    edits = Q(deed__in=["army-edited", "edited", "placed", "march-ordered"])
    current = ChronicleEntry.current(seat.campaign)
    rows = current.filter(edits, about).values_list("pk", "changes", "figures")
    silent = [
        pk
        for pk, changes, figures in rows
        if not (_visible_changes(changes, names) or _visible_figures(figures, names))
    ]
    return current.filter(about).exclude(pk__in=silent)


def _visible_changes(changes: list[dict[str, Any]], names: dict[str, str]) -> list[dict[str, Any]]:
    return [
        each | {"name": names[each["key"]], "fields": fields}
        for each in changes
        if each["model"] in VISIBLE_FIELDS
        and each["key"] in names
        and (
            fields := {name: change for name, change in each["fields"].items() if name in VISIBLE_FIELDS[each["model"]]}
        )
    ]


def _visible_figures(figures: list[dict[str, Any]], names: dict[str, str]) -> list[dict[str, Any]]:
    return [each | {"name": names[each["key"]]} for each in figures if each.get("key") in names]


def _mentioned(entry: ChronicleEntry, names: dict[str, str]) -> Text:
    keys = set(entry.mentions.split())
    found = [name for key, name in names.items() if key in keys]
    return tuple(found) if len(found) <= NAMES_SHOWN else phrase("{number} armies", number=len(found))


def _is_own_mission(seat: Seat, entry: ChronicleEntry) -> bool:
    missions = Mission.within(seat.campaign).filter(key__in=[each["key"] for each in entry.changes])
    return any(seat.is_on(mission.faction) for mission in missions)


def _headline(seat: Seat, entry: ChronicleEntry, names: dict[str, str]) -> Text:
    change_type = chronicle.CHANGE_TYPES[entry.deed]
    reads_kingdom = any(
        seat.viewer.sees(SecretTag(key, PAGE)) for key in entry.mentions.split() if key not in seat.viewer.forces
    )
    if change_type in (MISSION_SETTLED, MISSION_IN_BATTLE) and not _is_own_mission(seat, entry):
        return phrase("News from behind the lines.")
    if change_type.kind in ("time", "battles", "war", "journal") or (change_type.kind == "kingdom" and reads_kingdom):
        return chronicle.headline(entry)
    if change_type == RANSOMED and any(seat.viewer.sees(SecretTag(key, OWN)) for key in entry.mentions.split()):
        return chronicle.headline(entry)
    if change_type.slug == "revised-by-admin":
        return phrase("An admin changed a rule that these armies follow: {armies}.", armies=_mentioned(entry, names))
    # Use the subject's present name: an earlier one may have been for the GM's eyes only.
    subjects = [names[each["key"]] for each in entry.changes if each["key"] in names and each["name"] == entry.subject]
    if subjects:
        return change_type.words.filled({"subject": subjects[0]})
    return phrase("Changes to {armies}.", armies=_mentioned(entry, names))


def _differences(seat: Seat, entry: ChronicleEntry, names: dict[str, str]) -> list[Difference]:
    changed = [
        each for change in _visible_changes(entry.changes, names) for each in differences_in(change, seat.campaign, "")
    ]
    return changed + [figure_difference(each) for each in _visible_figures(entry.figures, names)]


def passages_of(entry: ChronicleEntry) -> QuerySet[Passage]:
    """Return the days of an entry that a player may read, which are those of time passing, a kingdom and the war."""
    return (
        entry.passages.all()
        if chronicle.CHANGE_TYPES[entry.deed].kind in ("time", "kingdom", "war")
        else entry.passages.none()
    )


def days(formatter: EntryFormatter, passages: Sequence[Passage], names: Followed) -> list[Day]:
    """Narrate these passages with the armies' present names: an earlier name may have been for the GM's eyes only."""
    for passage in passages:
        passage.names = names
    return formatter.days(passages)


def formatter_for(seat: Seat, names: Followed, last_lines: int = 0) -> EntryFormatter:
    about = next(iter(names)) if len(names) == 1 else ""
    return EntryFormatter(seat, about, with_kingdoms=True, last_lines=last_lines)


def format_entry(seat: Seat, entry: ChronicleEntry, names: Followed) -> PlayerEntry:
    """Return an entry with all of its differences, and without its days, which are paged."""
    date = seat.campaign.date_at(entry.minute)
    differences = _differences(seat, entry, names)
    return PlayerEntry(
        entry.key,
        date,
        _headline(seat, entry, names),
        differences,
        [],
        entry.battle_key,
        False,
        written_in(seat, [entry]).get(entry.key),
    )


def _last_days(formatter: EntryFormatter, entry: ChronicleEntry, names: Followed) -> tuple[list[Day], bool]:
    """Narrate as much of an entry's end as a list shows, and say whether there is more before it."""
    found: dict[Date, list[LogLine]] = {}
    room = LINES_SHOWN
    is_cut = False
    for read, passage in enumerate(passages_of(entry).reverse()[: DAYS_SHOWN + 1].iterator()):
        for day in days(formatter, [passage], names) if read < DAYS_SHOWN else ():
            if room > 0:
                found[day.date] = day.lines[-room:] + found.get(day.date, [])
            room -= len(day.lines)
        if is_cut := read == DAYS_SHOWN or room < 0:
            break
    return [Day(*day) for day in reversed(found.items())], is_cut


def format_abridged(seat: Seat, entries: Sequence[ChronicleEntry], names: Followed) -> list[PlayerEntry]:
    """Return the entries for a list, each cut to its first differences and its last days."""
    formatter = formatter_for(seat, names, LINES_SHOWN + 1)
    found = []
    for entry in entries:
        whole = format_entry(seat, entry, names)
        shown, is_cut = _last_days(formatter, entry, names)
        is_cut |= len(whole.differences) > DIFFERENCES_SHOWN
        found.append(whole._replace(differences=whole.differences[:DIFFERENCES_SHOWN], days=shown, is_abridged=is_cut))
    return found
