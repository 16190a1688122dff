import django.db.models.deletion
from django.db import migrations, models

from fights.migrations._operations import AddColumn


class Migration(migrations.Migration):
    dependencies = [("fights", "0019_faces_and_agreements")]

    operations = [
        AddColumn(
            "fight",
            "narrator_tone",
            models.CharField(blank=True, default="", help_text="Blank for set phrases.", max_length=16),
        ),
        AddColumn("fight", "narrator_length", models.CharField(blank=True, default="", max_length=16)),
        AddColumn("post", "text_by_model", models.BooleanField(default=False)),
        AddColumn("post", "telling_by_model", models.BooleanField(default=False)),
        AddColumn("sealedpost", "text_by_model", models.BooleanField(default=False)),
        migrations.CreateModel(
            name="Narration",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64)),
                ("asked_at", models.DateTimeField(auto_now_add=True)),
                ("due_at", models.DateTimeField(db_index=True, help_text="When the partner stops waiting.")),
                (
                    "has_ended",
                    models.BooleanField(default=False, help_text="Whether it did so in time, with words or without."),
                ),
                ("text", models.TextField(blank=True)),
                (
                    "fight",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="narrations",
                        to="fights.fight",
                    ),
                ),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("fight", "key"), name="one_narration_a_post")]},
        ),
    ]
