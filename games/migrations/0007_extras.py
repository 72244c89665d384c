from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0006_perfect_cpu'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='extras',
            field=models.JSONField(help_text='What its mode shows beside the guesses; it joins the snapshot.', null=True),
        ),
    ]
