import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='PuzzleRating',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('guest', models.CharField(blank=True, max_length=32)),
                ('mean', models.FloatField(default=1500)),
                ('deviation', models.FloatField(default=200)),
                ('value', models.SmallIntegerField(default=1500, help_text='The mean, as it is shown.')),
                ('played', models.PositiveIntegerField(default=0)),
                ('solved', models.PositiveIntegerField(default=0, help_text='With the first answer, and no step.')),
                ('run', models.PositiveIntegerField(default=0, help_text='Solves since the last miss.')),
                ('best_run', models.PositiveIntegerField(default=0)),
                ('user', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='puzzle_rating', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(condition=models.Q(('user__isnull', False)), fields=['-value', 'id'], name='puzzle_leaderboard')],
                'constraints': [models.UniqueConstraint(condition=models.Q(('guest', ''), _negated=True), fields=('guest',), name='one_puzzle_rating_per_guest')],
            },
        ),
    ]
