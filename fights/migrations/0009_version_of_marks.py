from django.db import migrations, models

from fights.migrations._operations import AddColumn

COLUMNS = [("fight", "scene_marks"), ("post", "text_marks"), ("post", "telling_marks"), ("remark", "text_marks")]


class Migration(migrations.Migration):
    """What is stored already is in the first marks, and what is written from now on is in the second."""

    dependencies = [("fights", "0008_fill_in_terms")]

    operations = [
        *(AddColumn(model, name, models.PositiveSmallIntegerField(default=1)) for model, name in COLUMNS),
        # Django always gives these columns a value, and SQLite would copy each table to change its own default.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(model, name, models.PositiveSmallIntegerField(default=2))
                for model, name in COLUMNS
            ]
        ),
    ]
