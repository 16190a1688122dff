import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fights", "0011_fill_in_blocks"),
        ("rulebooks", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="fight",
            name="rulebook_version",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="fights",
                to="rulebooks.version",
            ),
        ),
        migrations.AddField(
            model_name="study",
            name="rulebook_version",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="studies",
                to="rulebooks.version",
            ),
        ),
    ]
