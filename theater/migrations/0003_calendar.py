import django.db.models.deletion
from django.db import migrations, models

import campaigns.models.campaign


class Migration(migrations.Migration):
    dependencies = [
        ("armies", "0006_games_emblems_portraits"),
        ("campaigns", "0010_calendar"),
        ("theater", "0002_theater_of_war"),
    ]

    operations = [
        migrations.AddField(
            model_name="advance",
            name="paused_for",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="advance",
            name="resumes_itself",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Appointment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(default=campaigns.models.campaign.new_key, editable=False, max_length=80)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("retired", models.BooleanField(default=False, editable=False, verbose_name="retired")),
                ("day", models.PositiveIntegerField(default=0, editable=False, verbose_name="date")),
                ("note", models.CharField(blank=True, max_length=200, verbose_name="note")),
                ("place", models.CharField(blank=True, max_length=8, verbose_name="hex")),
                (
                    "army",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="armies.army",
                        verbose_name="army that arrives",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="campaigns.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "scheduled event",
                "ordering": ["day", "pk"],
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "key"), name="appointment_key")],
            },
        ),
    ]
