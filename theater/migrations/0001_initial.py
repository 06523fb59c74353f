import datetime

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import campaigns.models.campaign


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Schedule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "days",
                    models.PositiveIntegerField(
                        default=7,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(400),
                        ],
                        verbose_name="days that pass each time",
                    ),
                ),
                (
                    "weekday",
                    models.IntegerField(
                        blank=True,
                        choices=[
                            (None, "every day"),
                            (0, "Monday"),
                            (1, "Tuesday"),
                            (2, "Wednesday"),
                            (3, "Thursday"),
                            (4, "Friday"),
                            (5, "Saturday"),
                            (6, "Sunday"),
                        ],
                        default=6,
                        null=True,
                        verbose_name="day of the week",
                    ),
                ),
                ("hour", models.TimeField(default=datetime.time(20, 0), verbose_name="hour")),
                ("zone", models.CharField(default="UTC", max_length=64, verbose_name="time zone")),
                ("due", models.DateTimeField(db_index=True, editable=False, null=True)),
                (
                    "campaign",
                    models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Advance",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(default=campaigns.models.campaign.new_key, editable=False, max_length=80)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("retired", models.BooleanField(default=False, editable=False, verbose_name="retired")),
                ("days", models.PositiveIntegerField()),
                ("days_done", models.PositiveIntegerField(default=0)),
                ("finished", models.BooleanField(default=False)),
                ("scheduled", models.BooleanField(default=False)),
                ("asks", models.JSONField(default=list)),
                ("rolls", models.JSONField(default=list)),
                ("wanted", models.JSONField(default=list)),
                ("deserters", models.JSONField(default=list)),
                ("lets_desert", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="campaigns.campaign",
                        verbose_name="campaign",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.chronicleentry",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "key"), name="advance_key"),
                    models.UniqueConstraint(
                        condition=models.Q(("finished", False)), fields=("campaign",), name="one_advance_at_a_time"
                    ),
                ],
            },
        ),
    ]
