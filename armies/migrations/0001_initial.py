import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import campaigns.models.campaign


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("commanders", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="UnitType",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(default=campaigns.models.campaign.new_key, editable=False, max_length=80)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("retired", models.BooleanField(default=False, editable=False, verbose_name="retired")),
                (
                    "size",
                    models.CharField(
                        choices=[
                            ("fine", "Fine"),
                            ("diminutive", "Diminutive"),
                            ("tiny", "Tiny"),
                            ("small", "Small"),
                            ("medium", "Medium"),
                            ("large", "Large"),
                            ("huge", "Huge"),
                            ("gargantuan", "Gargantuan"),
                            ("colossal", "Colossal"),
                        ],
                        default="medium",
                        max_length=12,
                        verbose_name="size",
                    ),
                ),
                ("cr", models.CharField(blank=True, max_length=8, verbose_name="CR of one soldier")),
                (
                    "hit_die",
                    models.IntegerField(
                        blank=True,
                        choices=[(4, "d4"), (6, "d6"), (8, "d8"), (10, "d10"), (12, "d12")],
                        default=10,
                        null=True,
                        verbose_name="hit die",
                    ),
                ),
                ("mount_cr", models.CharField(blank=True, max_length=8, verbose_name="CR of the mounts")),
                (
                    "speed",
                    models.PositiveIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="speed (hexes a day)",
                    ),
                ),
                ("ranged", models.BooleanField(default=False, verbose_name="has ranged attacks of its own")),
                (
                    "alignment",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("LG", "Lawful good"),
                            ("NG", "Neutral good"),
                            ("CG", "Chaotic good"),
                            ("LN", "Lawful neutral"),
                            ("N", "Neutral"),
                            ("CN", "Chaotic neutral"),
                            ("LE", "Lawful evil"),
                            ("NE", "Neutral evil"),
                            ("CE", "Chaotic evil"),
                        ],
                        max_length=2,
                        verbose_name="alignment",
                    ),
                ),
                ("creature", models.CharField(blank=True, max_length=120, verbose_name="troops")),
                (
                    "creature_type",
                    models.CharField(
                        choices=[
                            ("humanoid", "Humanoid"),
                            ("aberration", "Aberration"),
                            ("animal", "Animal"),
                            ("construct", "Construct"),
                            ("dragon", "Dragon"),
                            ("fey", "Fey"),
                            ("magical-beast", "Magical beast"),
                            ("monstrous-humanoid", "Monstrous humanoid"),
                            ("ooze", "Ooze"),
                            ("outsider", "Outsider"),
                            ("plant", "Plant"),
                            ("undead", "Undead"),
                            ("vermin", "Vermin"),
                        ],
                        default="humanoid",
                        max_length=20,
                        verbose_name="creature type",
                    ),
                ),
                ("abilities", models.JSONField(blank=True, default=list, verbose_name="special abilities")),
                ("tactics", models.JSONField(blank=True, default=list, verbose_name="tactics")),
                ("resources", models.JSONField(blank=True, default=list, verbose_name="resources")),
                ("adjustments", models.JSONField(blank=True, default=list, verbose_name="typed figures")),
                ("notes", models.TextField(blank=True, max_length=10000, verbose_name="notes")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("name_fr", models.CharField(blank=True, max_length=80, verbose_name="name in French")),
                ("creature_fr", models.CharField(blank=True, max_length=120, verbose_name="troops, in French")),
                (
                    "campaign",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="campaigns.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "unit type",
                "verbose_name_plural": "unit types",
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Army",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(default=campaigns.models.campaign.new_key, editable=False, max_length=80)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("retired", models.BooleanField(default=False, editable=False, verbose_name="retired")),
                (
                    "size",
                    models.CharField(
                        choices=[
                            ("fine", "Fine"),
                            ("diminutive", "Diminutive"),
                            ("tiny", "Tiny"),
                            ("small", "Small"),
                            ("medium", "Medium"),
                            ("large", "Large"),
                            ("huge", "Huge"),
                            ("gargantuan", "Gargantuan"),
                            ("colossal", "Colossal"),
                        ],
                        default="medium",
                        max_length=12,
                        verbose_name="size",
                    ),
                ),
                ("cr", models.CharField(blank=True, max_length=8, verbose_name="CR of one soldier")),
                (
                    "hit_die",
                    models.IntegerField(
                        blank=True,
                        choices=[(4, "d4"), (6, "d6"), (8, "d8"), (10, "d10"), (12, "d12")],
                        default=10,
                        null=True,
                        verbose_name="hit die",
                    ),
                ),
                ("mount_cr", models.CharField(blank=True, max_length=8, verbose_name="CR of the mounts")),
                (
                    "speed",
                    models.PositiveIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="speed (hexes a day)",
                    ),
                ),
                ("ranged", models.BooleanField(default=False, verbose_name="has ranged attacks of its own")),
                (
                    "alignment",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("LG", "Lawful good"),
                            ("NG", "Neutral good"),
                            ("CG", "Chaotic good"),
                            ("LN", "Lawful neutral"),
                            ("N", "Neutral"),
                            ("CN", "Chaotic neutral"),
                            ("LE", "Lawful evil"),
                            ("NE", "Neutral evil"),
                            ("CE", "Chaotic evil"),
                        ],
                        max_length=2,
                        verbose_name="alignment",
                    ),
                ),
                ("creature", models.CharField(blank=True, max_length=120, verbose_name="troops")),
                (
                    "creature_type",
                    models.CharField(
                        choices=[
                            ("humanoid", "Humanoid"),
                            ("aberration", "Aberration"),
                            ("animal", "Animal"),
                            ("construct", "Construct"),
                            ("dragon", "Dragon"),
                            ("fey", "Fey"),
                            ("magical-beast", "Magical beast"),
                            ("monstrous-humanoid", "Monstrous humanoid"),
                            ("ooze", "Ooze"),
                            ("outsider", "Outsider"),
                            ("plant", "Plant"),
                            ("undead", "Undead"),
                            ("vermin", "Vermin"),
                        ],
                        default="humanoid",
                        max_length=20,
                        verbose_name="creature type",
                    ),
                ),
                ("abilities", models.JSONField(blank=True, default=list, verbose_name="special abilities")),
                ("tactics", models.JSONField(blank=True, default=list, verbose_name="tactics")),
                ("resources", models.JSONField(blank=True, default=list, verbose_name="resources")),
                ("adjustments", models.JSONField(blank=True, default=list, verbose_name="typed figures")),
                ("notes", models.TextField(blank=True, max_length=10000, verbose_name="notes")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("hp", models.PositiveIntegerField(default=1, verbose_name="hp")),
                (
                    "morale",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-4),
                            django.core.validators.MaxValueValidator(4),
                        ],
                        verbose_name="Morale",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("ready", "Ready"),
                            ("routed", "Routed"),
                            ("defeated", "Defeated"),
                            ("disbanded", "Disbanded"),
                            ("merged", "Merged into another"),
                        ],
                        default="ready",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("engaged", models.BooleanField(default=False, editable=False, verbose_name="in a battle")),
                (
                    "tactics_owed",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="tactics earned but not chosen",
                    ),
                ),
                (
                    "potions_drunk",
                    models.PositiveIntegerField(default=0, verbose_name="potions drunk and not paid for"),
                ),
                ("infected", models.BooleanField(default=False, verbose_name="infected")),
                (
                    "illness",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="penalty for disease",
                    ),
                ),
                ("drained", models.BooleanField(default=False, verbose_name="drained")),
                ("arrears", models.PositiveIntegerField(default=0, verbose_name="arrears (BP)")),
                ("payments_missed", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "pay_order",
                    models.PositiveIntegerField(editable=False, null=True, verbose_name="place in the order of pay"),
                ),
                ("pay_withheld", models.BooleanField(default=False, verbose_name="pay withheld")),
                ("pays_twice", models.BooleanField(default=False, verbose_name="paid twice when it lacks a commander")),
                ("forages", models.BooleanField(default=False, verbose_name="lives off the land")),
                ("fed", models.BooleanField(default=False, verbose_name="fed on the fallen this week")),
                ("unreplaced", models.BooleanField(default=False, verbose_name="no replacements")),
                ("religious", models.BooleanField(default=False, verbose_name="religious troops")),
                ("training", models.CharField(blank=True, max_length=60, verbose_name="tactic in training")),
                ("trained_on", models.PositiveIntegerField(default=0, editable=False)),
                ("fought_on", models.PositiveIntegerField(editable=False, null=True)),
                ("days_unled", models.PositiveIntegerField(default=0, editable=False)),
                ("days_rested", models.PositiveIntegerField(default=0, editable=False)),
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
                    "commander",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to="commanders.commander",
                        verbose_name="commander",
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="campaigns.faction", verbose_name="serves"
                    ),
                ),
                (
                    "reserve",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reserves",
                        to="campaigns.settlement",
                        verbose_name="in reserve at",
                    ),
                ),
                (
                    "unit_type",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        to="armies.unittype",
                        verbose_name="unit type",
                    ),
                ),
            ],
            options={
                "verbose_name": "army",
                "verbose_name_plural": "armies",
                "ordering": ["name", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Store",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(default=campaigns.models.campaign.new_key, editable=False, max_length=80)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("retired", models.BooleanField(default=False, editable=False, verbose_name="retired")),
                ("resource", models.CharField(max_length=80, verbose_name="resource")),
                ("size", models.CharField(max_length=12, verbose_name="size")),
                ("mount_cr", models.CharField(blank=True, max_length=8, verbose_name="CR of the mounts")),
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
                    "faction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="campaigns.faction", verbose_name="held by"
                    ),
                ),
            ],
            options={
                "verbose_name": "in store",
                "ordering": ["resource", "pk"],
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "key"), name="store_key")],
            },
        ),
        migrations.AddConstraint(
            model_name="unittype",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="unittype_key"),
        ),
        migrations.AddConstraint(
            model_name="unittype",
            constraint=models.UniqueConstraint(
                condition=models.Q(("campaign", None)), fields=("key",), name="site_unittype_key"
            ),
        ),
        migrations.AddConstraint(
            model_name="army",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="army_key"),
        ),
        migrations.AddConstraint(
            model_name="army",
            constraint=models.UniqueConstraint(
                condition=models.Q(("retired", False), ("status__in", ["ready", "routed"])),
                fields=("campaign", "name"),
                name="army_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="army",
            constraint=models.CheckConstraint(condition=models.Q(("morale__range", (-4, 4))), name="morale_range"),
        ),
        migrations.AddConstraint(
            model_name="army",
            constraint=models.CheckConstraint(
                condition=models.Q(("hp__gt", 0), ("status__in", ["defeated", "disbanded", "merged"]), _connector="OR"),
                name="standing_armies_have_hp",
            ),
        ),
    ]
