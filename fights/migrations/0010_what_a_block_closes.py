from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("fights", "0009_version_of_marks")]

    operations = [
        migrations.AddField(
            "block",
            "name",
            models.CharField(default="", help_text="Theirs at the time. A new one could be a message.", max_length=80),
            preserve_default=False,
        ),
        migrations.AddField(
            "fight",
            "has_block",
            models.BooleanField(default=False, help_text="Between two of its people. It saves each move a query."),
        ),
        migrations.AddField(
            "fight",
            "knows_challenged",
            models.BooleanField(default=True, help_text="Whether its maker has their name, or just an id."),
        ),
        migrations.AddField(
            "fight",
            "talk_edits",
            models.PositiveIntegerField(default=0, help_text="Rises when what was said must be drawn again."),
        ),
    ]
