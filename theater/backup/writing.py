import json
from datetime import datetime, time
from typing import Any

from django.db import models

from armies.models import UnitType
from campaigns import chronicle
from campaigns.models import Campaign, Membership, User
from catalogue.models import CatalogueEntry
from theater.backup import contents


def write(campaign: Campaign) -> bytes:
    # Under the lock, so that it is all of one moment.
    with chronicle.locked(campaign):
        keys: dict[contents.Model, dict[int, str]] = {User: dict(campaign.membership_set.values_list("user_id", "key"))}
        site: dict[contents.Model, Any] = {
            UnitType: UnitType.objects.filter(campaign=None, army__campaign=campaign).distinct().order_by("key"),
            CatalogueEntry: CatalogueEntry.objects.filter(campaign=None, edited=True, retired=False),
        }
        document: dict[str, Any] = {"kind": contents.KIND, "format": contents.FORMAT, "site": {}, "records": {}}
        for model, used in site.items():
            document["site"][contents.label(model)] = _rows(model, list(used), keys)
        for model in contents.backed_up():
            document["records"][contents.label(model)] = _rows(model, list(contents.rows_of(model, campaign)), keys)
    # PostgreSQL does not keep the order of an object's keys, and the same campaign must give the same file.
    heading = {key: document.pop(key) for key in ("kind", "format")}
    return json.dumps(heading | json.loads(json.dumps(document, sort_keys=True)), ensure_ascii=False).encode()


def _rows(model: contents.Model, rows: list[Any], keys: dict[contents.Model, dict[int, str]]) -> list[dict[str, Any]]:
    keys.setdefault(model, {}).update({row.pk: row.key for row in rows if hasattr(row, "key")})
    return [as_written(row, keys) for row in rows]


def as_written(row: models.Model, keys: dict[contents.Model, dict[int, str]]) -> dict[str, Any]:
    written = {}
    for field in contents.written_fields(type(row)):
        value = getattr(row, field.attname)
        if isinstance(field, models.ForeignKey):
            value = keys[contents.target(field)].get(value)
        written[field.name] = value.isoformat() if isinstance(value, datetime | time) else value
    return written | {"name": str(row)[:40]} if isinstance(row, Membership) else written
