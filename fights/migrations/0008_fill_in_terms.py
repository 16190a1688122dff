from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def fill_in(apps: Apps, schema_editor: object) -> None:
    fights, posts = (apps.get_model("fights", name).objects for name in ("Fight", "Post"))
    fights.update(extended_to=F("deadline"))
    fights.filter(chapter__story=F("follows__chapter__story")).update(is_sequel=True)

    for fight in set(posts.filter(move__ruling="take_back").values_list("fight", flat=True)):
        turns: list[list[int]] = [[]]  # each with the rulings that came after it
        entries = posts.filter(fight=fight, move__isnull=False).order_by("number")
        for number, move in list(entries.values_list("number", "move")):
            if move.get("ruling") == "take_back":
                entries.filter(number__in=turns.pop()).update(undone_by=number)
            elif move.get("ruling", "skip") == "skip":
                turns.append([number])
            else:
                turns[-1].append(number)


class Migration(migrations.Migration):
    dependencies = [("fights", "0007_terms_shown"), ("profiles", "0001_initial")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
