from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="character",
            name="ruleset",
            field=models.CharField(db_index=True, max_length=40),
        ),
    ]
