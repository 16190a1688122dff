import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fights", "0019_faces_and_agreements"),
        ("moderation", "0009_workshop"),
        ("tournaments", "0002_seeding_by_rating"),
    ]

    operations = [
        migrations.AddField(
            model_name="hiddenwords",
            name="tournament",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="hidden_words",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="entry",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="tournaments.entry"
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="tournament",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to="tournaments.tournament",
            ),
        ),
    ]
