import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.models.log


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "ruleset",
                    models.CharField(
                        choices=[("carnevale", "Carnevale"), ("narrative", "Narrative")],
                        max_length=12,
                        verbose_name="Rule set",
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="Name")),
                ("gang", models.CharField(blank=True, max_length=80, verbose_name="Gang")),
                ("notes", models.TextField(blank=True, max_length=10000, verbose_name="Notes")),
                (
                    "gm_notes",
                    models.TextField(blank=True, max_length=10000, verbose_name="GM's notes"),
                ),
                ("is_off_stage", models.BooleanField(default=False, verbose_name="Off stage")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("shown_at", models.DateTimeField(blank=True, null=True)),
                ("retired_at", models.DateTimeField(blank=True, null=True)),
                ("move", models.PositiveSmallIntegerField(default=0, verbose_name="Move")),
                (
                    "dexterity",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Dexterity"),
                ),
                ("attack", models.PositiveSmallIntegerField(default=0, verbose_name="Attack")),
                (
                    "protection",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Protection"),
                ),
                ("mind", models.PositiveSmallIntegerField(default=0, verbose_name="Mind")),
                (
                    "actions",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Starting Action"),
                ),
                ("life", models.PositiveSmallIntegerField(default=0, verbose_name="Starting Life")),
                ("will", models.PositiveSmallIntegerField(default=0, verbose_name="Starting Will")),
                (
                    "command",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Starting Command"),
                ),
                (
                    "actions_left",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Action"),
                ),
                ("life_left", models.PositiveSmallIntegerField(default=0, verbose_name="Life")),
                ("will_left", models.PositiveSmallIntegerField(default=0, verbose_name="Will")),
                (
                    "command_left",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Command"),
                ),
                ("stunned", models.PositiveSmallIntegerField(default=0, verbose_name="Stunned")),
                (
                    "expert_offence",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Expert Offence"),
                ),
                (
                    "expert_marksman",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Expert Marksman"),
                ),
                (
                    "expert_protection",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Expert Protection"),
                ),
                (
                    "expert_sorcerer",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Expert Sorcerer"),
                ),
                (
                    "abilities",
                    models.TextField(blank=True, max_length=10000, verbose_name="Other abilities"),
                ),
                (
                    "conviction_text",
                    models.CharField(blank=True, max_length=300, verbose_name="What they believe"),
                ),
                (
                    "conviction",
                    models.PositiveSmallIntegerField(default=0, verbose_name="Conviction"),
                ),
                ("revision", models.BigIntegerField(default=0)),
                ("outer_revision", models.BigIntegerField(default=0)),
                ("gm_notes_revision", models.BigIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "karma",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="character",
                        to="campaigns.karmatrack",
                        verbose_name="Karma",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="characters",
                        to="campaigns.membership",
                        verbose_name="Played by",
                    ),
                ),
            ],
            options={
                "ordering": ["gang", "name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="SheetChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("field", models.CharField(max_length=32)),
                ("wanted", models.SmallIntegerField()),
                ("amount", models.SmallIntegerField()),
                ("after", models.SmallIntegerField()),
                ("is_refund", models.BooleanField(default=False)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="characters.character",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sheet_changes",
                        to="campaigns.logentry",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.membership",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="SheetEdit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("group", models.CharField(blank=True, max_length=12)),
                ("line", models.CharField(blank=True, max_length=80)),
                ("field", models.CharField(blank=True, max_length=32)),
                ("values", models.JSONField(default=campaigns.models.log.versioned)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="edits",
                        to="characters.character",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.membership",
                    ),
                ),
                (
                    "new_owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.membership",
                    ),
                ),
                (
                    "old_owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.membership",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Spell",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="Name")),
                ("position", models.PositiveSmallIntegerField(default=0)),
                ("cost", models.PositiveSmallIntegerField(default=0, verbose_name="Will cost")),
                (
                    "difficulty",
                    models.PositiveSmallIntegerField(default=7, verbose_name="Difficulty"),
                ),
                ("effect", models.TextField(blank=True, max_length=1000, verbose_name="Effect")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spells",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Trait",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="Name")),
                ("position", models.PositiveSmallIntegerField(default=0)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("attribute", "Attribute"),
                            ("primary", "Primary skill"),
                            ("secondary", "Secondary skill"),
                            ("specialty", "Specialty"),
                        ],
                        max_length=12,
                        verbose_name="Kind",
                    ),
                ),
                ("rating", models.PositiveSmallIntegerField(default=0, verbose_name="Rating")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="traits",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Weapon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="Name")),
                ("position", models.PositiveSmallIntegerField(default=0)),
                ("range", models.PositiveSmallIntegerField(default=0, verbose_name="Range")),
                ("evasion", models.SmallIntegerField(default=0, verbose_name="Evasion")),
                ("damage", models.SmallIntegerField(default=0, verbose_name="Damage")),
                ("penetration", models.SmallIntegerField(default=0, verbose_name="Penetration")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="weapons",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="appearances",
                        to="campaigns.logentry",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("character", "entry"), name="appears_once")
                ],
            },
        ),
    ]
