from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('base', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='heartbeat',
            name='written_off',
            field=models.BooleanField(default=False, help_text='It fell silent, and that has been made up for.'),
        ),
    ]
