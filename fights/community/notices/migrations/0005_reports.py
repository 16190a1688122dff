from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0004_trouble"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("turn", "Turn"),
                    ("challenge", "Challenge"),
                    ("proposal", "Proposal"),
                    ("deadline", "Deadline"),
                    ("result", "Result"),
                    ("test", "Test"),
                    ("halt", "Halt"),
                    ("report", "Report"),
                ],
                max_length=16,
            ),
        ),
    ]
