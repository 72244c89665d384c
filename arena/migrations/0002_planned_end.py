from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('arena', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='event',
            name='planned_end',
            field=models.DateTimeField(editable=False, help_text='Set when it is ended early.', null=True),
        ),
    ]
