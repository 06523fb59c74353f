import django.contrib.auth.models
import django.contrib.auth.validators
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models.campaign


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="OwnerLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150, verbose_name="first name")),
                ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined")),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("en", "English"), ("fr", "Français")],
                        max_length=8,
                        verbose_name="language",
                    ),
                ),
                (
                    "theme",
                    models.CharField(
                        blank=True,
                        choices=[("light", "Parchment"), ("dark", "Night")],
                        max_length=8,
                        verbose_name="theme",
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(default=campaigns.models.campaign.new_key, editable=False, max_length=80)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("retired", models.BooleanField(default=False, editable=False, verbose_name="retired")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("options", models.JSONField(blank=True, default=dict, verbose_name="house rules")),
                ("minute", models.PositiveBigIntegerField(default=0, editable=False)),
                (
                    "weeks_a_turn",
                    models.PositiveIntegerField(
                        default=4,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(52),
                        ],
                        verbose_name="weeks in a kingdom turn",
                    ),
                ),
                (
                    "unlucky_after",
                    models.PositiveIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="captures that make a commander unlucky",
                    ),
                ),
            ],
            options={
                "verbose_name": "campaign",
                "ordering": ["name", "pk"],
                "constraints": [models.UniqueConstraint(fields=("key",), name="campaign_key")],
            },
        ),
        migrations.CreateModel(
            name="ChronicleEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(default=campaigns.models.campaign.new_key, editable=False, max_length=80)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("retired", models.BooleanField(default=False, editable=False, verbose_name="retired")),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("minute", models.PositiveBigIntegerField()),
                ("deed", models.CharField(max_length=40)),
                ("subject", models.JSONField()),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("battle_key", models.SlugField(blank=True, max_length=80)),
                ("changes", models.JSONField(default=list)),
                ("figures", models.JSONField(default=list)),
                ("mentions", models.TextField(blank=True)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to=settings.AUTH_USER_MODEL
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
                (
                    "corrects",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="corrections",
                        to="campaigns.chronicleentry",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Faction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(default=campaigns.models.campaign.new_key, editable=False, max_length=80)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("retired", models.BooleanField(default=False, editable=False, verbose_name="retired")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("kingdom", "Kingdom"),
                            ("party", "Party without a kingdom: Will saves and gold"),
                            ("faction", "Faction: pays and rolls for nothing"),
                        ],
                        default="kingdom",
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                (
                    "color",
                    models.CharField(
                        choices=[
                            ("azure", "Blue"),
                            ("gules", "Red"),
                            ("vert", "Green"),
                            ("or", "Gold"),
                            ("purpure", "Purple"),
                            ("sable", "Black"),
                        ],
                        default="azure",
                        max_length=10,
                        verbose_name="color",
                    ),
                ),
                (
                    "emblem",
                    models.CharField(
                        choices=[
                            ("chevron", "Chevron"),
                            ("saltire", "Saltire"),
                            ("cross", "Cross"),
                            ("bend", "Diagonal band"),
                            ("pale", "Upright band"),
                            ("roundel", "Disc"),
                        ],
                        default="chevron",
                        max_length=10,
                        verbose_name="emblem",
                    ),
                ),
                (
                    "economy",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-9999),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="Economy",
                    ),
                ),
                (
                    "loyalty",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-9999),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="Loyalty",
                    ),
                ),
                (
                    "stability",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-9999),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="Stability",
                    ),
                ),
                (
                    "unrest",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="Unrest",
                    ),
                ),
                (
                    "control_dc",
                    models.PositiveIntegerField(
                        default=20,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="Control DC",
                    ),
                ),
                (
                    "will",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-9999),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="Will save bonus",
                    ),
                ),
                (
                    "treasury",
                    models.BigIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-1000000000000),
                            django.core.validators.MaxValueValidator(1000000000000),
                        ],
                        verbose_name="treasury",
                    ),
                ),
                (
                    "income",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-100000000),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="usual income a turn",
                    ),
                ),
                ("overdraft", models.BooleanField(default=False, verbose_name="the treasury may go below 0")),
                ("reported_in", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "xp",
                    models.PositiveBigIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000000000000),
                        ],
                        verbose_name="XP earned",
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
                "verbose_name": "kingdom or faction",
                "verbose_name_plural": "kingdoms and factions",
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("task", models.CharField(max_length=80)),
                ("subject_model", models.CharField(max_length=80)),
                ("subject_key", models.SlugField(max_length=80)),
                ("subject_version", models.PositiveIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("due", models.DateTimeField(default=django.utils.timezone.now)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("error", models.TextField(blank=True)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to=settings.AUTH_USER_MODEL
                    ),
                ),
                ("campaign", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign")),
            ],
        ),
        migrations.CreateModel(
            name="LedgerLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("minute", models.PositiveBigIntegerField()),
                ("amount", models.BigIntegerField()),
                ("purpose", models.CharField(max_length=20)),
                ("name", models.CharField(blank=True, max_length=200)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ledger",
                        to="campaigns.chronicleentry",
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="ledger", to="campaigns.faction"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role", models.CharField(choices=[("gm", "Game master"), ("player", "Player")], max_length=10)),
                ("campaign", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign")),
                ("user", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("minute", models.PositiveBigIntegerField()),
                ("events", models.JSONField()),
                ("names", models.JSONField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="campaigns.chronicleentry",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Penalty",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(default=campaigns.models.campaign.new_key, editable=False, max_length=80)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("retired", models.BooleanField(default=False, editable=False, verbose_name="retired")),
                ("name", models.CharField(max_length=80, verbose_name="army")),
                ("battle_key", models.SlugField(blank=True, editable=False, max_length=80)),
                ("economy", models.IntegerField(default=0, verbose_name="Economy")),
                ("loyalty", models.IntegerField(default=0, verbose_name="Loyalty")),
                ("stability", models.IntegerField(default=0, verbose_name="Stability")),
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
                        on_delete=django.db.models.deletion.CASCADE, to="campaigns.faction", verbose_name="kingdom"
                    ),
                ),
            ],
            options={
                "verbose_name": "war penalty",
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Settlement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(default=campaigns.models.campaign.new_key, editable=False, max_length=80)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("retired", models.BooleanField(default=False, editable=False, verbose_name="retired")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("buildings", models.JSONField(blank=True, default=dict, verbose_name="buildings")),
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
                "verbose_name": "settlement",
                "ordering": ["name", "pk"],
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="chronicleentry",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="chronicleentry_key"),
        ),
        migrations.AddConstraint(
            model_name="faction",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="faction_key"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["state", "due"], name="job_due"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("campaign", "user"), name="one_membership"),
        ),
        migrations.AddConstraint(
            model_name="penalty",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="penalty_key"),
        ),
        migrations.AddConstraint(
            model_name="settlement",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="settlement_key"),
        ),
    ]
