from django.db import migrations, models

from fights.migrations._operations import AddColumn


class Migration(migrations.Migration):
    dependencies = [
        ("fights", "0012_rulebooks"),
    ]

    operations = [
        AddColumn(
            model_name="post",
            name="telling_is_hidden",
            field=models.BooleanField(default=False),
        ),
    ]
