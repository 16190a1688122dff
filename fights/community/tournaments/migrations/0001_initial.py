import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.links
import fights.columns
import fights.models.fights


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("characters", "0005_every_sheet_has_a_persona"),
        ("fights", "0015_fight_round_name"),
        ("profiles", "0002_awards"),
        ("rulebooks", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80)),
                ("description", models.TextField(blank=True)),
                (
                    "colour",
                    models.CharField(
                        choices=[
                            ("crimson", "Crimson"),
                            ("azure", "Azure"),
                            ("moss", "Moss"),
                            ("amber", "Amber"),
                            ("violet", "Violet"),
                            ("teal", "Teal"),
                            ("rose", "Rose"),
                            ("slate", "Slate"),
                        ],
                        default="crimson",
                        max_length=16,
                    ),
                ),
                ("sheet", models.JSONField()),
                ("salt", models.CharField(max_length=64)),
                ("is_reserve", models.BooleanField(default=False)),
                ("seed", models.PositiveSmallIntegerField(null=True)),
                (
                    "left",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("withdrew", "withdrew"),
                            ("absent", "was absent"),
                            ("removed", "was removed"),
                            ("replaced", "was replaced"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="characters.character",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "portrait",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="characters.portrait",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=120)),
                ("scene", models.TextField(blank=True)),
                ("scene_marks", models.PositiveSmallIntegerField(default=2)),
                ("content_note", models.CharField(blank=True, max_length=200)),
                ("is_mature", models.BooleanField(default=False)),
                ("ruleset", models.CharField(max_length=40)),
                ("ruleset_name", models.CharField(max_length=80)),
                ("options", models.JSONField()),
                ("house_rules", fights.columns.LinesField(default=list)),
                (
                    "panel_size",
                    models.PositiveSmallIntegerField(default=0, help_text="How many judges each fight has."),
                ),
                (
                    "pace",
                    models.PositiveIntegerField(
                        choices=[
                            (0, "No clock"),
                            (15, "15 minutes"),
                            (1440, "1 day"),
                            (4320, "3 days"),
                            (10080, "7 days"),
                        ],
                        default=0,
                    ),
                ),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("single", "Single elimination"),
                            ("double", "Double elimination"),
                            ("round_robin", "Round robin"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "seeding",
                    models.CharField(
                        choices=[("draw", "By a draw"), ("hand", "By the organiser")], default="draw", max_length=16
                    ),
                ),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("anyone", "Anyone can watch and enter"),
                            ("invited", "Anyone can watch, and those with my link can enter"),
                            ("private", "Only those with my link can watch or enter"),
                        ],
                        default="anyone",
                        max_length=16,
                    ),
                ),
                ("allows_guests", models.BooleanField(default=True)),
                ("places", models.PositiveSmallIntegerField()),
                (
                    "secret",
                    models.CharField(default=accounts.links.new_secret, editable=False, max_length=32, unique=True),
                ),
                (
                    "judge_secret",
                    models.CharField(default=accounts.links.new_secret, editable=False, max_length=32, unique=True),
                ),
                (
                    "seed",
                    models.CharField(
                        default=fights.models.fights.new_seed, editable=False, help_text="For the draw.", max_length=64
                    ),
                ),
                (
                    "phase",
                    models.CharField(
                        choices=[("open", "Open"), ("live", "Live"), ("over", "Over"), ("called_off", "Called Off")],
                        default="open",
                        max_length=16,
                    ),
                ),
                (
                    "size",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="How many were seeded. Zero until it starts."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "award",
                    models.ForeignKey(
                        help_text="The champion's title.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="profiles.award",
                    ),
                ),
                (
                    "champion",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tournaments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rulebook_version",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to="rulebooks.version",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Panellist",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="panels", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="panellists",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="MatchResult",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField()),
                ("outcome", models.CharField(max_length=16)),
                ("winner", models.PositiveSmallIntegerField(help_text="A seed.", null=True)),
                ("loser", models.PositiveSmallIntegerField(help_text="A seed.", null=True)),
                (
                    "first",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.entry"
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.entry"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MatchFight",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField()),
                (
                    "bearing",
                    models.CharField(
                        choices=[
                            ("current", "Under way"),
                            ("decided", "It decided the match"),
                            ("drawn", "A draw"),
                            ("set_aside", "Set aside"),
                        ],
                        default="current",
                        max_length=16,
                    ),
                ),
                (
                    "watch_secret",
                    models.CharField(help_text="The spectator link that entering agreed to.", max_length=32),
                ),
                ("take_places_by", models.DateTimeField(null=True)),
                (
                    "fight",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="match", to="fights.fight"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fights", to="tournaments.tournament"
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="tournaments.tournament"
            ),
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "act",
                    models.CharField(
                        choices=[
                            ("replayed", "Replayed"),
                            ("awarded", "Awarded"),
                            ("replaced", "Replaced"),
                            ("removed", "Removed"),
                            ("called_off", "Called Off"),
                        ],
                        max_length=16,
                    ),
                ),
                ("is_the_hosts", models.BooleanField(default=False)),
                ("position", models.PositiveSmallIntegerField(null=True)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "entry",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.entry"
                    ),
                ),
                (
                    "reserve",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.entry"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["phase", "-id"], name="tournaments_by_phase"),
        ),
        migrations.AddConstraint(
            model_name="panellist",
            constraint=models.UniqueConstraint(fields=("tournament", "player"), name="one_panellist_a_player"),
        ),
        migrations.AddConstraint(
            model_name="matchresult",
            constraint=models.UniqueConstraint(fields=("tournament", "position"), name="one_result_a_match"),
        ),
        migrations.AddConstraint(
            model_name="matchfight",
            constraint=models.UniqueConstraint(
                condition=models.Q(("bearing", "current")), fields=("tournament", "position"), name="one_fight_a_match"
            ),
        ),
    ]
