from django.db import migrations, models

from fights.migrations._operations import AddColumn


class Migration(migrations.Migration):
    dependencies = [
        ("fights", "0017_site_channels"),
    ]

    operations = [
        AddColumn(
            model_name="seat",
            name="is_ranked",
            field=models.BooleanField(
                default=False, help_text="Whether its player marked the fight so, as they sat down."
            ),
        ),
    ]
