from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0004_analyses")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="variant",
            field=models.CharField(db_default="shared", default="shared", max_length=12),
        ),
        migrations.AddField(
            model_name="game",
            name="secrets",
            field=models.CharField(db_default="", default="", help_text="By seat, around a comma.", max_length=21),
        ),
    ]
