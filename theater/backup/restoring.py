"""Restoring a backup as a new campaign, whole or not at all."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import DatabaseError, models, transaction

from armies.models import UnitType
from battles.games.registry import turn_on_used_games
from campaigns.accounts import members
from campaigns.files import disk
from campaigns.i18n import translate
from campaigns.models import Campaign, Link, Membership, User, new_key
from catalogue.models import CatalogueEntry, catalogue_of
from kingdoms.models import KingdomEntry
from kingdoms.models import catalogue_of as kingdom_catalogue
from rulesets.core import files, limits
from rulesets.core.text import Refusal, phrase
from theater.backup import checks, contents
from theater.backup.writing import ROWS_AT_A_TIME, as_written

Rows = list[msgspec.Raw]
"""A table's rows, still as JSON. Parsed all at once, a long campaign would take ten times its size in memory."""
Document = dict[str, dict[str, Rows]]


def _split(content: bytes) -> dict[str, msgspec.Raw]:
    """Split a JSON object into its members, without parsing them. Any other JSON value gives an empty result."""
    try:
        if (encoding := json.detect_encoding(content)) != "utf-8":
            content = content.decode(encoding).encode()
        return msgspec.json.decode(content, type=dict[str, msgspec.Raw])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        # This raises a Refusal that gives the fault's line and column.
        files.parse_json(content)
        return {}


def _parse(rows: Rows) -> Iterator[dict[str, Any]]:
    return (files.convert_to(files.parse_json(bytes(row)), dict[str, Any]) for row in rows)


def open_backup(content: bytes) -> Document:
    """Check a backup's kind, format and size, and split it into tables of unparsed rows."""
    limits.require_size(len(content), limits.BACKUP_BYTES)
    parts = _split(content)
    document = {name: files.parse_json(bytes(parts[name])) for name in parts.keys() & {"kind", "format"}}
    if document.get("kind") != contents.KIND:
        raise Refusal(phrase("This is not a backup of a Banneret campaign."))
    if document.get("format") != contents.FORMAT:
        raise Refusal(phrase("This backup was made by a later version of Banneret. Upgrade, then restore it."))
    tables: Document = {}
    for part in ("records", "site"):
        with checks.reporting_damage(part):
            tables[part] = msgspec.json.decode(parts[part], type=dict[str, Rows])
    known = set(map(contents.label, contents.backed_up()))
    if unknown := tuple(sorted({*tables["records"], *tables["site"]} - known)):
        raise Refusal(
            phrase(
                "This backup holds things that this version does not know: {names}. Upgrade, then restore it.",
                names=unknown,
            )
        )
    if len(tables["records"].get("campaigns.campaign", ())) != 1 or not tables["records"].get("campaigns.membership"):
        raise Refusal(phrase("A backup holds one campaign, and at least its founder."))
    limits.require_at_most(len(tables["records"]["campaigns.membership"]), members.MOST_MEMBERS, phrase("members"))
    return tables


def restore(*, user: User, content: bytes) -> Campaign:
    """Restore a backup as a new campaign, with `user` in the founder's seat.

    The other members come back as guests, each with a new personal link.
    """
    document = open_backup(content)
    try:
        with transaction.atomic():
            campaign = _Restoring(user, document).campaign
            # Let go of the file, since the checks need memory of their own.
            del content, document
            checks.check(campaign)
            if not campaign.rulesets:
                turn_on_used_games(campaign)
    except DatabaseError as error:
        if disk.is_write_failure(error):
            raise
        raise Refusal(phrase("This backup is damaged: {fault}", fault=str(error).splitlines()[0])) from None
    return campaign


def _distinct_name(name: str, user: User) -> str:
    """Mark the name as a restored copy's, if one of the user's campaigns already has it."""
    taken = {each.casefold() for each in Campaign.objects.filter(membership__user=user).values_list("name", flat=True)}
    suffixes = (
        translate(phrase("(restored)") if number == 1 else phrase("(restored {number})", number=number))
        for number in count(1)
    )
    suffixed = (f"{name[: limits.CHARACTERS_IN_A_NAME - len(suffix) - 1]} {suffix}" for suffix in suffixes)
    return next(each for each in chain([name], suffixed) if each.casefold() not in taken)


class _Restoring:
    def __init__(self, user: User, document: Document) -> None:
        self.user = user
        self.records = document["records"]
        self.ids: dict[contents.Model, dict[str, int]] = defaultdict(dict)
        self.new_keys: dict[str, str] = {}
        self.campaign: Campaign = self._build(Campaign, next(_parse(self.records["campaigns.campaign"])), 0)
        if Campaign.objects.filter(key=self.campaign.key).exists():
            key = new_key()
            self.new_keys[self.campaign.key] = key
            self.campaign.key = key
        self.campaign.retired = False
        self.campaign.name = _distinct_name(self.campaign.name, user)
        self.campaign.save()
        self._adopt_unit_types(document["site"].get("armies.unittype", []))
        for model in contents.backed_up():
            if model is not Campaign:
                self._insert(model, self.records.get(contents.label(model), []))
        self._adopt_entries(document["site"].get("catalogue.catalogueentry", []))
        self._adopt_kingdom_entries(document["site"].get("kingdoms.kingdomentry", []))

    def _build(self, model: contents.Model, written: dict[str, Any], number: int) -> Any:
        fields = {field.name: field for field in contents.written_fields(model)}
        row = model(**{"campaign": self.campaign} if hasattr(model, "campaign_id") else {})
        try:
            if unknown := sorted(written.keys() - fields.keys()):
                raise Refusal(
                    phrase(
                        "This backup holds things that this version does not know: {names}. Upgrade, then restore it.",
                        names=tuple(unknown),
                    )
                )
            # A field that is absent came after the backup was made, and takes its default.
            for name, value in written.items():
                setattr(row, fields[name].attname, self._value(fields[name], value, model))
        except (ValidationError, TypeError, KeyError, ValueError, OverflowError) as error:
            fault = " ".join(error.messages) if isinstance(error, ValidationError) else repr(error)
            place = f"{contents.label(model)}[{number}].{name}"
            raise Refusal(phrase("This backup is damaged: {fault}", fault=f"{place}: {fault}"[:300])) from None
        return row

    def _value(self, field: "models.Field[Any, Any]", value: Any, model: contents.Model) -> Any:
        if value is None and field.null:
            return None
        if isinstance(field, models.ForeignKey):
            return None if field.related_model is model else self.ids[contents.target(field)][value]
        if isinstance(field, models.JSONField):
            return value
        cleaned = field.to_python(value)
        if cleaned is None or (field.choices and cleaned != "" and cleaned not in dict(field.flatchoices)):
            raise ValueError(value)
        field.run_validators(cleaned)
        return cleaned

    def _insert(self, model: contents.Model, rows: Rows) -> None:
        own_links = [link for link in contents.links(model) if link.related_model is model]
        postponed: list[tuple[int, str, str]] = []
        # The first member is the founder, so the members go in together.
        batch_size = len(rows) if model is Membership else ROWS_AT_A_TIME
        for start in range(0, len(rows), batch_size):
            batch = list(_parse(rows[start : start + batch_size]))
            built = [self._build(model, self._rekeyed(model, each), n) for n, each in enumerate(batch, start)]
            if model is Membership:
                self._insert_members(built)
                return
            with checks.reporting_damage(contents.label(model)):
                model._base_manager.bulk_create(built)
            self.ids[model] |= {row.key: row.pk for row in built if hasattr(row, "key")}
            postponed += [
                (row.pk, link.attname, key)
                for link in own_links
                for row, written in zip(built, batch, strict=True)
                if isinstance(key := written.get(link.name), str)
            ]
        for pk, column, key in postponed:
            model._base_manager.filter(pk=pk).update(**{column: self.ids[model].get(key)})

    def _insert_members(self, seats: list[Membership]) -> None:
        seats[0].role = Membership.Role.GM
        for member in seats:
            member.user = self.user if member is seats[0] else members.new_guest(member.name)
            member.save()
            self.ids[User][member.key] = member.user_id
            if member.user.guest:
                Link.objects.create(campaign=self.campaign, kind=Link.Kind.PERSONAL, member=member)

    def _rekeyed(self, model: contents.Model, written: dict[str, Any]) -> dict[str, Any]:
        """Update the keys in a chronicle entry, since the campaign or a unit type may have had to take a new one."""

        def swapped(value: Any) -> Any:
            if isinstance(value, list):
                return list(map(swapped, value))
            if isinstance(value, dict):
                return {name: swapped(each) for name, each in value.items()}
            return self.new_keys.get(value, value) if isinstance(value, str) else value

        if not (self.new_keys and contents.label(model) == "campaigns.chronicleentry"):
            return written
        mentions = " ".join(swapped(str(written.get("mentions", "")).split(" ")))
        return written | {"changes": swapped(written.get("changes", [])), "mentions": mentions}

    def _adopt_unit_types(self, rows: Rows) -> None:
        """Link the other site's unit types to this site's.

        A type that this site lacks, or has with other figures, becomes the campaign's own, so that no army changes.
        """
        for number, written in enumerate(_parse(rows)):
            theirs: UnitType = self._build(UnitType, written, number)
            key = theirs.key
            ours = UnitType.objects.filter(campaign=None, key=key).first()
            if not ours or as_written(ours, {}) | {"version": 0} != as_written(theirs, {}) | {"version": 0}:
                self.new_keys[key] = theirs.key = new_key()
                theirs.save()
                ours = theirs
            self.ids[UnitType][key] = ours.pk

    def _adopt_entries(self, rows: Rows) -> None:
        """Make the entries that the other site's admins had edited the campaign's own, where they differ from here."""
        own = set(CatalogueEntry.current(self.campaign).values_list("kind", "slug"))
        with checks.reporting_damage("site"):
            here = catalogue_of(self.campaign).by_key
            for number, written in enumerate(_parse(rows)):
                row: CatalogueEntry = self._build(CatalogueEntry, written, number)
                if (row.kind, row.slug) not in own and row.entry != here.get(row.entry.key):
                    row.key = new_key()
                    row.save()

    def _adopt_kingdom_entries(self, rows: Rows) -> None:
        """Do the same for the buildings, improvements and events of the other site."""
        own = set(KingdomEntry.current(self.campaign).values_list("kind", "slug"))
        with checks.reporting_damage("site"):
            here = kingdom_catalogue(self.campaign).entries
            for number, written in enumerate(_parse(rows)):
                row: KingdomEntry = self._build(KingdomEntry, written, number)
                if (row.kind, row.slug) not in own and row.entry not in here:
                    row.key = new_key()
                    row.save()
