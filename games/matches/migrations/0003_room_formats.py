from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0002_notices_and_room_versions")]

    operations = [
        migrations.AddField(
            model_name="room",
            name="variant",
            field=models.CharField(db_default="shared", default="shared", max_length=12),
        ),
        migrations.AddField(
            model_name="room",
            name="digits",
            field=models.PositiveSmallIntegerField(help_text="Empty for colors.", null=True),
        ),
    ]
