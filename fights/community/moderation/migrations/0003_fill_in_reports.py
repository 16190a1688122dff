from django.apps.registry import Apps
from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill_in(apps: Apps, schema_editor: object) -> None:
    post = apps.get_model("fights", "Post").objects.filter(pk=OuterRef("post"))
    apps.get_model("moderation", "Report").objects.update(
        fight=Subquery(post.values("fight")), writer=Subquery(post.values("author"))
    )


class Migration(migrations.Migration):
    dependencies = [("moderation", "0002_any_words")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
