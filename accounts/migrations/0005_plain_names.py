from typing import Any

from django.db import migrations, models

from accounts.names import plain


def fill_in(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("accounts", "Player").objects
    everyone = list(players.only("name"))
    for player in everyone:
        player.plain_name = plain(player.name)
    players.bulk_update(everyone, ["plain_name"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_chosen_names")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="plain_name",
            field=models.CharField(default="", editable=False, max_length=400),
        ),
        migrations.AddIndex(model_name="player", index=models.Index(fields=["plain_name"], name="players_by_name")),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
