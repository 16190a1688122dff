from django.db import migrations, models

from fights.migrations._operations import AddColumn


class Migration(migrations.Migration):
    dependencies = [
        ("fights", "0014_judges_and_sealed_posts"),
    ]

    operations = [
        AddColumn(
            model_name="fight",
            name="round_name",
            field=models.CharField(blank=True, default="", help_text="If it is a tournament's match.", max_length=40),
        ),
    ]
