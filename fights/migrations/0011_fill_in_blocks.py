from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q


def fill_in(apps: Apps, schema_editor: object) -> None:
    blocks, fights, seats = (apps.get_model("fights", name).objects for name in ("Block", "Fight", "Seat"))
    for block in blocks.select_related("blocked"):
        blocks.filter(pk=block.pk).update(name=(block.blocked.name or block.blocked.username)[:80])
        pair = (block.blocker_id, block.blocked_id)
        both = (Q(pk__in=seats.filter(player=each).values("fight")) | Q(referee=each) for each in pair)
        fights.filter(*both).update(has_block=True)


class Migration(migrations.Migration):
    dependencies = [("fights", "0010_what_a_block_closes")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
