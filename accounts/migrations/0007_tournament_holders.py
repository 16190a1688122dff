from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_own_site"),
    ]

    operations = [
        migrations.AddField(
            model_name="sitesettings",
            name="tournament_holders",
            field=models.CharField(
                choices=[("anyone", "Any player"), ("accounts", "Players with an account"), ("hosts", "Only hosts")],
                default="anyone",
                max_length=16,
                verbose_name="who may hold a tournament",
            ),
        ),
    ]
