from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0005_variants")]

    operations = [
        migrations.AlterField(
            model_name="seat",
            name="cpu_level",
            field=models.CharField(
                blank=True,
                choices=[
                    ("easy", "Easy"),
                    ("normal", "Normal"),
                    ("hard", "Hard"),
                    ("master", "Master"),
                    ("perfect", "Perfect"),
                ],
                max_length=7,
            ),
        ),
    ]
