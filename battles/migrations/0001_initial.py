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
            name="Battle",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(default=campaigns.models.campaign.new_key, editable=False, max_length=80)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("retired", models.BooleanField(default=False, editable=False, verbose_name="retired")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("ruleset", models.CharField(default="kingdom", editable=False, max_length=20)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Prepared"),
                            ("fighting", "Under way"),
                            ("over", "Awaiting its aftermath"),
                            ("settled", "Finished"),
                        ],
                        default="draft",
                        editable=False,
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("setup", models.JSONField(blank=True, default=dict, verbose_name="setup")),
                ("notes", models.TextField(blank=True, max_length=10000, verbose_name="notes")),
                ("catalogue", models.JSONField(editable=False, null=True)),
                ("asks", models.JSONField(default=dict, editable=False)),
                ("rolls_rest_of", models.CharField(blank=True, editable=False, max_length=40)),
                ("paused", models.JSONField(editable=False, null=True)),
                ("aftermath", models.JSONField(editable=False, null=True)),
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
                "verbose_name": "battle",
                "ordering": ["-pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("turn", models.CharField(max_length=40)),
                ("force", models.CharField(max_length=100)),
                ("answers", models.JSONField(default=dict)),
                ("rolls", models.JSONField(default=list)),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="drafts", to="battles.battle"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("turn", models.CharField(max_length=40)),
                ("title", models.JSONField()),
                ("command", models.JSONField(null=True)),
                ("answers", models.JSONField(default=dict)),
                ("format", models.PositiveIntegerField()),
                ("state", models.JSONField()),
                ("events", models.JSONField(default=list)),
                ("rolls", models.JSONField(default=list)),
                ("by_person", models.BooleanField()),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="battles.battle"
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
                "ordering": ["number"],
            },
        ),
        migrations.AddConstraint(
            model_name="battle",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="battle_key"),
        ),
        migrations.AddConstraint(
            model_name="draft",
            constraint=models.UniqueConstraint(fields=("battle", "turn", "force"), name="one_draft"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("battle", "number"), name="one_step_a_number"),
        ),
    ]
