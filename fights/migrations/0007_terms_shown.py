from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fights", "0006_fill_in_seat_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="fight",
            name="extended_to",
            field=models.DateTimeField(blank=True, help_text="More time, given for this turn.", null=True),
        ),
        migrations.AddField(
            model_name="fight",
            name="hours_later",
            field=models.PositiveIntegerField(blank=True, help_text="If a sequel carries wounds over.", null=True),
        ),
        migrations.AddField(
            model_name="fight",
            name="is_sequel",
            field=models.BooleanField(default=False, help_text="Whether it continues the story of the one it follows."),
        ),
        migrations.AddField(
            model_name="post",
            name="undone_by",
            field=models.PositiveIntegerField(help_text="The number of the post that took this one back.", null=True),
        ),
    ]
