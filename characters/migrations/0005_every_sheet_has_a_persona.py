import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0004_fill_in_personas")]

    operations = [
        migrations.AlterField(
            model_name="character",
            name="persona",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="sheets", to="characters.persona"
            ),
        ),
    ]
