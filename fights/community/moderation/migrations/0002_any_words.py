import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fights", "0011_fill_in_blocks"),
        ("moderation", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="fight",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="fights.fight"
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="remark",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="fights.remark"
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="seat",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="fights.seat"
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="subject",
            field=models.CharField(
                choices=[
                    ("post", "A post"),
                    ("telling", "A telling"),
                    ("remark", "Table talk"),
                    ("fighter", "A fighter"),
                    ("setup", "A title or scene"),
                ],
                default="post",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="writer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="reports_against",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="hiddenpost",
            name="telling",
            field=models.TextField(blank=True, help_text="Only if an older release hid it with the post."),
        ),
        migrations.AlterField(
            model_name="report",
            name="outcome",
            field=models.CharField(
                choices=[("open", "Open"), ("hidden", "Hidden"), ("dismissed", "Dismissed")],
                db_index=True,
                default="open",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="post",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="fights.post"
            ),
        ),
        migrations.CreateModel(
            name="HiddenWords",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("title", "The title"),
                            ("scene", "The scene"),
                            ("content_note", "The content note"),
                            ("referee_name", "The name given for the referee"),
                            ("name", "The fighter’s name"),
                            ("description", "The fighter’s description"),
                            ("phrase", "Words in a sheet or a move"),
                            ("telling", "Told under the roll"),
                            ("remark", "Table talk"),
                            ("player_name", "The player’s name"),
                        ],
                        max_length=16,
                    ),
                ),
                ("text", models.TextField()),
                (
                    "earlier",
                    models.JSONField(
                        default=list, help_text="A telling's earlier versions, each with when it was replaced."
                    ),
                ),
                ("placeholder", models.CharField(max_length=16)),
                (
                    "number",
                    models.PositiveIntegerField(
                        default=0, help_text="Of the post or the remark, if they were typed in one."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="hidden")),
                (
                    "fight",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hidden_words",
                        to="fights.fight",
                    ),
                ),
                (
                    "writer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hidden_words",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "hidden words",
                "verbose_name_plural": "hidden words",
            },
        ),
    ]
