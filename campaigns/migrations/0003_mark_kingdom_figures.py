"""A kingdom's bonus and DC were marked as the army's own, and would have reached players who may not see them."""

from typing import Any

from django.db import migrations


def mark_them(apps: Any, schema_editor: Any) -> None:
    for passage in apps.get_model("campaigns", "Passage").objects.iterator():
        for event in passage.events:
            for name in event["facts"].keys() & {"bonus", "result", "dc"}:
                event["facts"][name][1][1] = "kingdom"
        passage.save(update_fields=["events"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_players")]
    operations = [migrations.RunPython(mark_them, migrations.RunPython.noop)]
