"""Writes what this version stores, for later ones to open. Run it once for a release, and never edit what it wrote.

python run.py test tests/releases/record.py
"""

import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest
from django.db import connection

from battles.models import Battle
from tests.theater.test_backup import veteran  # noqa: F401
from tests.theater.umpire import Umpire
from tests.war import Table
from theater.backup.writing import write


@pytest.mark.django_db(transaction=True)
def test_record(veteran):  # noqa: F811
    war, folder = Umpire(veteran.seat, veteran.gm), Path(__file__).with_name(version("banneret"))
    for name, side in (("2nd Division", "Crown"), ("Landwehr", "Horde")):
        war.gm.submit(war.url("fighter-new", "divisions"), name=name, faction=war.faction(side).pk)
    ticked = {f"{war.division(name).key}-fights": "on" for name in ("2nd", "Landwehr")}
    war.gm.submit(war.url("battle-new") + "?ruleset=divisions", ticked, name="Sankt Veit")
    table = Table(war, Battle.objects.get(name="Sankt Veit"))
    table.start()
    for _step in range(4):
        table.post("resolve", jobs=False)
    assert len(set(Battle.objects.filter(status="fighting").values_list("ruleset"))) == 5
    folder.mkdir()
    (folder / "backup.json").write_bytes(write(war.campaign))
    with connection.cursor() as cursor, closing(sqlite3.connect(":memory:")) as copy:
        cursor.execute("DELETE FROM django_session")
        connection.connection.backup(copy)
        (folder / "database.sql").write_text("\n".join(copy.iterdump()), encoding="utf-8")
