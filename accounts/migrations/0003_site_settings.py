from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Value
from django.db.models.functions import Replace


def rename_permissions(apps: Apps, schema_editor: object) -> None:
    """So that staff who could change the settings still can."""
    granted = apps.get_model("auth", "Permission").objects.filter(content_type__app_label="accounts")
    granted.filter(codename__endswith="_house").update(
        codename=Replace("codename", Value("_house"), Value("_sitesettings"))
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_house")]

    operations = [
        migrations.AlterModelTable("House", "accounts_house"),
        migrations.RenameModel("House", "SiteSettings"),
        migrations.RunPython(rename_permissions, migrations.RunPython.noop),
    ]
