import games.modes
from django.conf import settings
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_open_seats(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The constraints look at open seats only, so finished ones are left as they are."""
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias).filter(result="")
    seats.filter(mode__in=["random", "room"]).update(one_at_a_time="match")
    seats.filter(mode="arena").update(one_at_a_time="arena")


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name='seat',
            name='one_live_match',
        ),
        migrations.RemoveConstraint(
            model_name='seat',
            name='one_arena_game',
        ),
        migrations.AddField(
            model_name='seat',
            name='one_at_a_time',
            field=models.CharField(blank=True, help_text="The mode's trait of this name.", max_length=12),
        ),
        migrations.AlterField(
            model_name='game',
            name='mode',
            field=models.CharField(choices=games.modes.choices, max_length=12),
        ),
        migrations.AlterField(
            model_name='seat',
            name='mode',
            field=models.CharField(choices=games.modes.choices, max_length=12),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(condition=models.Q(('result', ''), models.Q(('one_at_a_time', ''), _negated=True)), fields=('user', 'one_at_a_time'), name='one_open_game_per_user'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(condition=models.Q(('result', ''), models.Q(('one_at_a_time', ''), _negated=True), models.Q(('guest', ''), _negated=True)), fields=('guest', 'one_at_a_time'), name='one_open_game_per_guest'),
        ),
        migrations.RunPython(mark_open_seats, migrations.RunPython.noop),
    ]
