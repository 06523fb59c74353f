import io
import json
from collections.abc import Mapping
from datetime import datetime, time
from typing import TYPE_CHECKING, Any

from django.db import models

from armies.models import UnitType
from campaigns.history import chronicle
from campaigns.models import Campaign, Membership, User
from catalogue.models import CatalogueEntry
from kingdoms.models import KingdomEntry
from theater.backup import contents

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

Keys = dict[contents.Model, dict[int, str]]
ROWS_AT_A_TIME = 20
"""How many rows are in memory at once. A battle's step holds its whole state, so thousands would fill the memory."""


def write(campaign: Campaign) -> bytes:
    write_to(written := io.BytesIO(), campaign)
    return written.getvalue()


def write_to(file: "SupportsWrite[bytes]", campaign: Campaign) -> None:
    """Write the campaign's backup as JSON, a row at a time."""
    # Hold the lock, so that the backup shows a single moment.
    with chronicle.locked(campaign):
        site: dict[contents.Model, models.QuerySet[Any]] = {
            UnitType: UnitType.objects.filter(campaign=None, army__campaign=campaign).distinct().order_by("key"),
            CatalogueEntry: CatalogueEntry.objects.filter(campaign=None, edited=True, retired=False),
            KingdomEntry: KingdomEntry.objects.filter(campaign=None, edited=True, retired=False),
        }
        records = {model: contents.rows_of(model, campaign) for model in contents.backed_up()}
        keys: Keys = {User: dict(campaign.membership_set.values_list("user_id", "key"))}
        for model, rows in (*site.items(), *records.items()):
            if hasattr(model, "key"):
                keys.setdefault(model, {}).update(rows.values_list("pk", "key"))
        file.write(f'{{"kind": "{contents.KIND}", "format": {contents.FORMAT}, "records": '.encode())
        _write_tables(file, records, keys)
        file.write(b', "site": ')
        _write_tables(file, site, keys)
        file.write(b"}")


def _write_tables(
    file: "SupportsWrite[bytes]", tables: Mapping[contents.Model, "models.QuerySet[Any]"], keys: Keys
) -> None:
    file.write(b"{")
    for place, model in enumerate(sorted(tables, key=contents.label)):
        file.write(f'{", " if place else ""}"{contents.label(model)}": ['.encode())
        for number, row in enumerate(tables[model].iterator(ROWS_AT_A_TIME)):
            # PostgreSQL does not keep the order of an object's keys, and the same campaign must give the same file.
            text = json.dumps(as_written(row, keys), sort_keys=True, ensure_ascii=False)
            file.write(f"{', ' if number else ''}{text}".encode())
        file.write(b"]")
    file.write(b"}")


def as_written(row: models.Model, keys: Keys) -> dict[str, Any]:
    """Return a row's fields as a backup holds them, with keys in place of foreign keys."""
    written = {}
    for field in contents.written_fields(type(row)):
        value = getattr(row, field.attname)
        if isinstance(field, models.ForeignKey):
            value = keys[contents.target(field)].get(value)
        written[field.name] = value.isoformat() if isinstance(value, datetime | time) else value
    return written | {"name": str(row)[:40]} if isinstance(row, Membership) else written
