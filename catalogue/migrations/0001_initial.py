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
            name="CatalogueEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(default=campaigns.models.campaign.new_key, editable=False, max_length=80)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("retired", models.BooleanField(default=False, editable=False, verbose_name="retired")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("tactic", "tactic"),
                            ("boon", "boon"),
                            ("resource", "resource"),
                            ("ability", "special ability"),
                            ("field", "battlefield condition"),
                            ("position", "condition of one army"),
                        ],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("slug", models.SlugField(help_text="Its name in battle files.", max_length=60, verbose_name="slug")),
                ("name_en", models.CharField(max_length=80, verbose_name="name in English")),
                ("name_fr", models.CharField(blank=True, max_length=80, verbose_name="name in French")),
                ("about_en", models.CharField(blank=True, max_length=400, verbose_name="explanation in English")),
                ("about_fr", models.CharField(blank=True, max_length=400, verbose_name="explanation in French")),
                (
                    "leadership",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="Leadership needed",
                    ),
                ),
                (
                    "price",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="price (BP)",
                    ),
                ),
                (
                    "consumption",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="Consumption (BP a week)",
                    ),
                ),
                ("rules", models.JSONField(blank=True, default=dict, verbose_name="effects")),
                ("edited", models.BooleanField(default=True, editable=False, verbose_name="edited")),
                (
                    "campaign",
                    models.ForeignKey(
                        editable=False, null=True, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "verbose_name": "catalogue entry",
                "ordering": ["kind", "slug"],
            },
        ),
        migrations.CreateModel(
            name="Ability",
            fields=[],
            options={
                "verbose_name": "special ability",
                "verbose_name_plural": "special abilities",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("catalogue.catalogueentry",),
        ),
        migrations.CreateModel(
            name="Boon",
            fields=[],
            options={
                "verbose_name": "boon",
                "verbose_name_plural": "boons",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("catalogue.catalogueentry",),
        ),
        migrations.CreateModel(
            name="Condition",
            fields=[],
            options={
                "verbose_name": "condition",
                "verbose_name_plural": "conditions",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("catalogue.catalogueentry",),
        ),
        migrations.CreateModel(
            name="Resource",
            fields=[],
            options={
                "verbose_name": "resource",
                "verbose_name_plural": "resources",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("catalogue.catalogueentry",),
        ),
        migrations.CreateModel(
            name="Tactic",
            fields=[],
            options={
                "verbose_name": "tactic",
                "verbose_name_plural": "tactics",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("catalogue.catalogueentry",),
        ),
        migrations.AddConstraint(
            model_name="catalogueentry",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="catalogueentry_key"),
        ),
        migrations.AddConstraint(
            model_name="catalogueentry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("campaign", None)), fields=("kind", "slug"), name="one_site_entry"
            ),
        ),
        migrations.AddConstraint(
            model_name="catalogueentry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("retired", False)), fields=("campaign", "kind", "slug"), name="one_homebrew_entry"
            ),
        ),
    ]
