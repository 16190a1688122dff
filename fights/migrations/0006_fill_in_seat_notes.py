from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, Max, OuterRef, Subquery
from django.db.models.functions import Coalesce


def fill_in(apps: Apps, schema_editor: object) -> None:
    fights, seats, posts = (apps.get_model("fights", name).objects for name in ("Fight", "Seat", "Post"))

    def last(column: str, link: str, **where: object) -> Coalesce:
        found = posts.filter(**{link: OuterRef("pk")}, **where).order_by().values(link)
        return Coalesce(Subquery(found.annotate(last=Max(column)).values("last")), 0)

    fights.update(setup_version=F("version"))
    fights.filter(proposals__outcome="open").update(has_proposal=True)
    seats.update(
        last_move=last("moves", "seat", move__isnull=False),
        last_prose=last("number", "seat", text__gt=""),
        last_place=last("number", "teller"),
    )

    endings = posts.filter(fight__phase="over", moves=F("fight__moves"), move__isnull=False).order_by()
    for fight, move, events, standing in endings.values_list("fight", "move", "events", "standing").iterator():
        cast, winners = seats.filter(fight=fight), standing.result.winners
        named = cast.filter(number__in=[event.seat for event in events if event.kind == "note"])
        if move.get("ruling") == "stop":
            cast.update(ending="stopped")
            named.update(ending="stopped_it")
        else:
            cast.update(ending="lost" if winners else "drawn")
            if winners and move.get("ruling") == "award":
                named.update(ending="timed_out")
            cast.filter(number__in=winners).update(ending="won")


class Migration(migrations.Migration):
    dependencies = [("fights", "0005_changes_and_seat_notes")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
