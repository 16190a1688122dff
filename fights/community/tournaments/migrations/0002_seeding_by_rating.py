from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="tournament",
            name="seeding",
            field=models.CharField(
                choices=[
                    ("draw", "By a draw"),
                    ("rating", "By rating in the latest season, then by a draw"),
                    ("hand", "By the organiser"),
                ],
                default="draw",
                max_length=16,
            ),
        ),
    ]
