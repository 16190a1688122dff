from django.db import migrations, models

COLUMNS = [("fight", "scene_marks"), ("post", "text_marks"), ("post", "telling_marks"), ("remark", "text_marks")]


class Migration(migrations.Migration):
    """What is stored already is in the first marks, and what is written from now on is in the second."""

    dependencies = [("fights", "0008_fill_in_terms")]

    operations = [
        *(migrations.AddField(model, name, models.PositiveSmallIntegerField(default=1)) for model, name in COLUMNS),
        # The database does not hold a default, but SQLite would copy each table again to change one.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(model, name, models.PositiveSmallIntegerField(default=2))
                for model, name in COLUMNS
            ]
        ),
    ]
