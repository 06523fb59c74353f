"""Copies of a database's rows, so that a scene is played once and each test gets it by a few inserts."""

from functools import cache

from django.apps import apps
from django.db import connection, transaction

from armies.models import UnitType

_played = {}


@cache
def _tables():
    """Leave out what migrating makes. The stock rules share their tables with a campaign's own."""
    skipped = ("auth", "contenttypes", "admin")
    models = [model for model in apps.get_models() if model._meta.app_label not in skipped and not model._meta.proxy]
    has_stock = {model for model in models for field in model._meta.fields if field.name == "campaign" and field.null}
    return [(model._meta.db_table, " WHERE campaign_id IS NOT NULL" if model in has_stock else "") for model in models]


def _snapshot():
    found = {}
    with connection.cursor() as cursor:
        for table, condition in _tables():
            cursor.execute(f"SELECT * FROM {table}{condition}")
            if rows := cursor.fetchall():
                found[table] = rows
    return found


def _restore(tables):
    """Insert the rows in one transaction, so that foreign keys are checked only at its end."""
    with transaction.atomic(), connection.cursor() as cursor:
        for table, rows in tables.items():
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)


def played_once(name, play):
    """Fill an empty database by calling `play`, or with the rows that it left last time, and return its result."""
    # A transactional test ends by making the stock rows anew, under ids that an older copy does not know.
    key = (name, UnitType.objects.earliest("pk").pk)
    if key in _played:
        _restore(_played[key][1])
    else:
        _played[key] = (play(), _snapshot())
    return _played[key][0]
