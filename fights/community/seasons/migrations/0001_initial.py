import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("fights", "0015_fight_round_name"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Season",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80)),
                ("ruleset", models.CharField(db_index=True, max_length=40)),
                ("ruleset_name", models.CharField(max_length=80)),
                ("starts_on", models.DateField()),
                ("ends_on", models.DateField()),
                (
                    "ranks",
                    models.JSONField(default=list, help_text="Each rank's least wins and its name, the lowest first."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Competitor",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "mu",
                    models.FloatField(
                        help_text="With sigma, OpenSkill's estimate. Null until a result counts.", null=True
                    ),
                ),
                ("sigma", models.FloatField(null=True)),
                ("rating", models.IntegerField(default=0)),
                ("is_provisional", models.BooleanField(default=True)),
                ("won", models.PositiveIntegerField(default=0)),
                ("drawn", models.PositiveIntegerField(default=0)),
                ("lost", models.PositiveIntegerField(default=0)),
                ("streak", models.PositiveIntegerField(default=0)),
                ("best_streak", models.PositiveIntegerField(default=0)),
                ("opponents", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="standings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="competitors",
                        to="seasons.season",
                    ),
                ),
            ],
            options={
                "ordering": ("is_provisional", "-rating", "-won", "pk"),
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_draw", models.BooleanField()),
                ("is_void", models.BooleanField(default=False)),
                (
                    "counts",
                    models.BooleanField(
                        default=False, help_text="Not if it is void, or one too many between these two."
                    ),
                ),
                ("ended_at", models.DateTimeField()),
                (
                    "fight",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="fights.fight"
                    ),
                ),
                (
                    "loser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="seasons.competitor"
                    ),
                ),
                (
                    "winner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="seasons.competitor"
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="results", to="seasons.season"
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.AddIndex(
            model_name="competitor",
            index=models.Index(fields=["season", "is_provisional", "-rating", "-won", "id"], name="standings"),
        ),
    ]
