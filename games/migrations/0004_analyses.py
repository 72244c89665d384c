import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0003_late_dailies'),
    ]

    operations = [
        migrations.CreateModel(
            name='Analysis',
            fields=[
                ('seat', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='analysis', serialize=False, to='games.seat')),
                ('kind', models.CharField(help_text='See games.kinds.', max_length=12)),
                ('ended_at', models.DateTimeField()),
                ('hinted', models.BooleanField(default=False)),
                ('skill', models.PositiveSmallIntegerField(help_text='0 to 100. Empty if no guess could be judged.', null=True)),
                ('luck', models.PositiveSmallIntegerField(help_text='0 to 100, and 50 is average.', null=True)),
                ('ruled_out', models.PositiveSmallIntegerField(default=0, help_text='Guesses that earlier rows had ruled out.')),
                ('ruled_out_poor', models.PositiveSmallIntegerField(default=0, help_text='Those of them that were weak or wasted.')),
                ('par', models.FloatField(help_text="The solver's mean guesses, for one seat and up to 4 digits.", null=True)),
            ],
            options={
                'verbose_name_plural': 'analyses',
            },
        ),
        migrations.CreateModel(
            name='Sweep',
            fields=[
                ('name', models.CharField(max_length=12, primary_key=True, serialize=False)),
                ('below', models.BigIntegerField(help_text='It goes on below this seat. Empty between two rounds.', null=True)),
                ('due_at', models.DateTimeField(default=django.utils.timezone.now, help_text='It rests until then.')),
            ],
        ),
    ]
