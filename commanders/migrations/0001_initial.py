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
            name="Commander",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(default=campaigns.models.campaign.new_key, editable=False, max_length=80)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("retired", models.BooleanField(default=False, editable=False, verbose_name="retired")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "level",
                    models.IntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(40),
                        ],
                        verbose_name="level or hit dice",
                    ),
                ),
                (
                    "charisma",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-5),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="Charisma modifier",
                    ),
                ),
                (
                    "ranks",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(40),
                        ],
                        verbose_name="Profession (soldier) ranks",
                    ),
                ),
                ("leadership_feat", models.BooleanField(default=False, verbose_name="has the Leadership feat")),
                ("player_character", models.BooleanField(default=False, verbose_name="is a player character")),
                (
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("ruler", "Ruler"),
                            ("consort", "Consort"),
                            ("councilor", "Councilor"),
                            ("general", "General"),
                            ("grand-diplomat", "Grand Diplomat"),
                            ("heir", "Heir"),
                            ("high-priest", "High Priest"),
                            ("magister", "Magister"),
                            ("marshal", "Marshal"),
                            ("royal-enforcer", "Royal Enforcer"),
                            ("spymaster", "Spymaster"),
                            ("treasurer", "Treasurer"),
                            ("viceroy", "Viceroy"),
                            ("warden", "Warden"),
                        ],
                        max_length=20,
                        verbose_name="role in the kingdom",
                    ),
                ),
                ("boons", models.JSONField(blank=True, default=list, verbose_name="boons")),
                (
                    "boons_owed",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="boons earned but not chosen",
                    ),
                ),
                ("role_boon_taken", models.BooleanField(default=False, verbose_name="has picked the boon of the role")),
                (
                    "status",
                    models.CharField(
                        choices=[("free", "Free"), ("captured", "Captive"), ("killed", "Killed")],
                        default="free",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("ransom", models.PositiveIntegerField(default=0, verbose_name="ransom (BP)")),
                (
                    "times_captured",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="times captured",
                    ),
                ),
                ("back_on", models.PositiveIntegerField(default=0, editable=False, null=True)),
                ("engaged", models.BooleanField(default=False, editable=False, verbose_name="in a battle")),
                ("notes", models.TextField(blank=True, max_length=10000, verbose_name="notes")),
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
                    "captor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="captives",
                        to="campaigns.faction",
                        verbose_name="captor",
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="campaigns.faction", verbose_name="serves"
                    ),
                ),
            ],
            options={
                "verbose_name": "commander",
                "verbose_name_plural": "commanders",
                "ordering": ["name", "pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "key"), name="commander_key"),
                    models.UniqueConstraint(
                        condition=models.Q(("retired", False)), fields=("campaign", "name"), name="commander_name"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("captor", None), ("status", "captured"), _connector="OR"),
                        name="only_captives_have_captors",
                    ),
                ],
            },
        ),
    ]
