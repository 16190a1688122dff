from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("moderation", "0003_fill_in_reports")]

    operations = [
        migrations.AlterField(
            "report", "fight", models.ForeignKey(on_delete=models.CASCADE, related_name="reports", to="fights.fight")
        )
    ]
