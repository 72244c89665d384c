"""Fills an empty site with players, ten finished games for each, and their tallies, a table to a statement."""

from datetime import timedelta

from django.contrib.auth.models import Group
from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from accounts.models import Report, User
from arena.models import Event, Flag, LevelRecord, Total
from arena.races.models import Race
from arena.tallies import GAMES_IN_MEAN
from games.matches.models import Rating
from games.models import Analysis, Game, Seat
from hitblow_site.pages.models import Message
from hitblow_site.pages.overview import counting
from tests.bench.stage import sign_in

GAMES_EACH = 10


class Sql(str):
    """A column's value as an expression of the row's number, `i`."""


def insert(model, count, **values):
    """Rows 0 to `count` - 1. A field that is not named gets its default."""
    columns, expressions, params = [], [], []
    for field in model._meta.concrete_fields:
        if field is model._meta.auto_field and field.attname not in values:
            continue
        value = values.get(field.attname, field.get_default())
        columns.append(connection.ops.quote_name(field.column))
        expressions.append(value.replace("%", "%%") if isinstance(value, Sql) else "%s")
        if not isinstance(value, Sql):
            params.append(field.get_db_prep_save(value, connection))
    numbers = f"WITH RECURSIVE numbers(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM numbers WHERE i < {count - 1})"
    select = f"{numbers} SELECT {', '.join(expressions)} FROM numbers"
    connection.cursor().execute(f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) {select}", params)


def fill(players):
    """player0 is last on every board, and has met player1. Gives the cookies of those two, and of the staff."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET session_replication_role = replica")  # skips millions of foreign key checks
    with transaction.atomic():
        name = Sql("'player' || i")
        insert(User, players, id=Sql("i + 1"), username=name, name_key=name, hidden_from_boards=Sql("i % 500 = 250"))
        User.objects.get(pk=1).save()  # gives player0 the real key, by which a profile is found
        for number in range(GAMES_EACH):
            _games(players, number)
        _tallies(players)
        staff = _staff(players)
        for seat in Seat.objects.filter(user=1):  # or the profile would have no Skill to draw
            kind = {"random": "duel", "solo": "colors", "arena": "digits-4", "daily": "repeats"}[seat.mode]
            Analysis.objects.create(seat=seat, kind=kind, ended_at=seat.game.ended_at, skill=80, luck=50)
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # autovacuum's work. Nothing analyzes a site's SQLite file.
    assert Game.objects.count() == players * GAMES_EACH
    counting.count_all()  # or the server would be catching up while it is timed
    return sign_in([*User.objects.order_by("pk")[:2], *staff])


def veteran(user, games):
    """Gives one player this many more solo games, won and analysed."""
    first, now = (Seat.objects.aggregate(Max("pk"))["pk__max"] or 0) + 1, timezone.now()
    game_id, seat_id = Sql("'v' || i"), Sql(f"i + {first}")
    rules = {"symbols": "123456", "length": 4, "repeats": False, "limit": 10}
    played = {"answer": "4152", "codes": "1234 2156 3561 4125 4152", "reason": "solved", "winner": 0}
    insert(Game, games, id=game_id, mode="solo", ended_at=now, **rules, **played)
    insert(Seat, games, id=seat_id, game_id=game_id, index=0, user_id=user.pk, mode="solo", result="win", tries=5)
    insert(Analysis, games, seat_id=seat_id, kind="colors", ended_at=now, skill=Sql("50 + i % 50"), par=4.1)
    if connection.vendor == "postgresql":
        # Autovacuum cannot see rows in a test's transaction. If it last found the tables empty, joins take minutes.
        connection.cursor().execute("ANALYZE games_game, games_seat, games_analysis")


def _games(players, number):
    """One more game begun by each player: four rated matches in all, three solo, two Arena games and a daily."""
    mode = (4 * ["random"] + 3 * ["solo"] + 2 * ["arena"] + ["daily"])[number]
    when = timezone.now() - timedelta(days=GAMES_EACH - number)
    game_id = Sql(f"'g' || (i + {number * players})")
    shared = {"mode": mode, "day": when.date() if mode == "daily" else None}
    rules = {"symbols": "0123456789" if mode == "arena" else "123456", "length": 4, "repeats": False, "limit": 20}
    played = {"answer": "4152", "codes": "1234 2156 3561 4125 4152", "reason": "solved", "winner": 0}
    insert(
        Game, players, id=game_id, created_at=when, ended_at=when, rated=mode == "random", **shared, **rules, **played
    )
    seat = {"game_id": game_id, **shared}
    if mode == "random":
        seat["rating"] = 1500
        opponent = Sql(f"(i + {number + 1}) % {players} + 1")
        insert(Seat, players, index=1, user_id=opponent, result="loss", tries=2, rating_change=-10, **seat)
        seat["rating_change"] = 10
    insert(Seat, players, index=0, user_id=Sql("i + 1"), result="win", tries=3 if mode == "random" else 5, **seat)


def _staff(players):
    """A superuser and a moderator, with a case in each inbox. Every player has an old race and points in an event."""
    root, moderator = staff = User.objects.filter(pk__in=[3, 4]).order_by("pk")
    staff.update(is_staff=True)
    staff.filter(pk=root.pk).update(is_superuser=True)
    moderator.groups.add(Group.objects.get(name="Moderators"))
    Report.objects.create(sender_id=5, receiver_id=6)
    Flag.objects.create(user_id=6)
    Message.objects.create(user_id=5)
    now, day = timezone.now(), timedelta(days=1)
    event = Event.objects.create(name="Everyone", multiplier=2, starts_at=now - day, ends_at=now + day)
    insert(Total, players, user_id=Sql("i + 1"), period=Total.event_period(event.pk), points=1)
    insert(Race, players, id=Sql("'r' || i"), minutes=3, starts_at=now - day, ends_at=now - day, over=True)
    return root, moderator


def _tallies(players):
    """Everyone is active and on every board, which makes the ranks as long to count as they can be."""
    user, now = Sql("i + 1"), timezone.now()
    merit = f"(i * 7919 % {players})"  # shuffled, so that no table happens to lie in the order of its board
    for period in (Total.ALL_TIME, Total.week_of(now)):
        insert(Total, players, user_id=user, period=period, points=Sql(f"1 + {merit}"))
    mean = Sql(f"(120 - {merit} * 80 / {players}) / 10.0")
    for level in (4, 5):
        insert(LevelRecord, players, user_id=user, level=level, best=3, games=GAMES_IN_MEAN, mean=mean, played_at=now)
    value = Sql(f"1200 + {merit} * 600 / {players}")
    insert(Rating, players, user_id=user, mean=value, value=value, matches=20, established=Sql("i % 20 < 19"))
