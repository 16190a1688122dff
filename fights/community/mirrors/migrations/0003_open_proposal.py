from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("mirrors", "0002_trouble")]

    operations = [
        migrations.AddField(
            model_name="mirror",
            name="open_proposal",
            field=models.PositiveIntegerField(
                help_text="The post of a proposal that went before it was answered.", null=True
            ),
        ),
    ]
