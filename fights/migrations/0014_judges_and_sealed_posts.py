import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fights", "0013_hidden_tellings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="fight",
            name="judge_secret",
            field=models.CharField(blank=True, editable=False, max_length=32, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="fight",
            name="sealed_by",
            field=models.JSONField(
                default=list, help_text="The seats whose sealed posts are in. While judges are waited for, the judges."
            ),
        ),
        migrations.AddField(
            model_name="post",
            name="judge",
            field=models.PositiveSmallIntegerField(help_text="The number of the judge who made it.", null=True),
        ),
        migrations.AddField(
            model_name="post",
            name="place_in_reveal",
            field=models.PositiveSmallIntegerField(help_text="Among those sealed with it, from 0.", null=True),
        ),
        migrations.CreateModel(
            name="Judge",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("owes", models.BooleanField(default=False, help_text="Whether the fight waits on this judge.")),
                (
                    "is_dropped",
                    models.BooleanField(default=False, help_text="Whether the fight goes on without this place."),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="judges",
                        to="fights.fight",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="judging",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("number",),
                "constraints": [models.UniqueConstraint(fields=("fight", "number"), name="one_judge_a_place")],
            },
        ),
        migrations.CreateModel(
            name="SealedPost",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField(help_text="Its seat's, or its judge's.")),
                ("by_judge", models.BooleanField()),
                (
                    "keys",
                    models.JSONField(
                        default=list, help_text="Those of the submissions that it replaced, and then its own."
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("move", models.JSONField()),
                ("sealed_at", models.DateTimeField(auto_now=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sealed_posts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sealed_posts",
                        to="fights.fight",
                    ),
                ),
            ],
            options={
                "ordering": ("number",),
                "constraints": [models.UniqueConstraint(fields=("fight", "number"), name="one_sealed_post_each")],
            },
        ),
    ]
