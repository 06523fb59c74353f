from typing import Any

from django.db import migrations


def note_forces(apps: Any, schema_editor: Any) -> None:
    for battle in apps.get_model("battles", "Battle").objects.exclude(status="draft").iterator():
        for force in battle.steps.latest("number").state["forces"]:
            battle.forces[force["key"]] = battle.forces.get(force.get("spawned_by"), force["key"])
        battle.save(update_fields=["forces"])


class Migration(migrations.Migration):
    dependencies = [("battles", "0002_players")]
    operations = [migrations.RunPython(note_forces, migrations.RunPython.noop)]
