from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations


def move_the_log(apps: Apps, schema_editor: object) -> None:
    decision, entries = apps.get_model("moderation", "Decision"), apps.get_model("admin", "LogEntry").objects
    players, reports = apps.get_model(settings.AUTH_USER_MODEL).objects, apps.get_model("moderation", "Report").objects
    for entry in entries.select_related("content_type").order_by("pk"):
        model = entry.content_type.model if entry.content_type else ""
        report = reports.filter(pk=entry.object_id or 0).first() if model == "report" else None
        player = players.filter(pk=entry.object_id or 0).first() if model == "player" else None
        is_of_a_form = entry.change_message.startswith("[")
        decision.objects.create(
            maker_id=entry.user_id,
            subject="" if model == "player" else entry.object_repr,
            text="Changed in the admin." if is_of_a_form else entry.change_message,
            player=report.writer if report else player,
            report=report,
            made_at=entry.action_time,
        )
    entries.all().delete()


class Migration(migrations.Migration):
    dependencies = [("moderation", "0005_decisions"), ("admin", "0003_logentry_add_action_flag_choices")]

    operations = [migrations.RunPython(move_the_log, migrations.RunPython.noop)]
