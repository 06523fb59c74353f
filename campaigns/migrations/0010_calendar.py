from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0009_games_emblems_portraits"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="periods",
            field=models.JSONField(default=list, editable=False, verbose_name="calendar"),
        ),
    ]
