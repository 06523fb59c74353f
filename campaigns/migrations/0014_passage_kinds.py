from typing import Any

from django.db import migrations, models

import campaigns.models.chronicle


def note_kinds(apps: Any, _schema_editor: Any) -> None:
    passages = apps.get_model("campaigns", "Passage").objects
    for pk in list(passages.values_list("pk", flat=True)):
        # The field works its value out as it is saved.
        passages.get(pk=pk).save(update_fields=["kinds"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0013_ledger_sums")]

    operations = [
        migrations.AddField(
            model_name="passage", name="kinds", field=campaigns.models.chronicle.EventKinds(default="", editable=False)
        ),
        migrations.AddIndex(
            model_name="passage", index=models.Index(fields=["entry", "minute", "kinds"], name="passage_kinds")
        ),
        migrations.RunPython(note_kinds, migrations.RunPython.noop),
    ]
