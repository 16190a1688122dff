from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fights", "0012_rulebooks"),
    ]

    operations = [
        migrations.AddField(
            model_name="post",
            name="telling_is_hidden",
            field=models.BooleanField(default=False),
        ),
    ]
