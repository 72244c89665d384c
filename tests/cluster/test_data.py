"""Upgrades, backups, restores and the move to PostgreSQL, by the commands of docs/deployment.md."""

import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing

import pytest
from allauth.mfa.utils import decrypt
from django.apps import apps
from django.contrib.auth.models import Group
from django.db import IntegrityError
from django.db.models import Q
from django.test import override_settings

from accounts.closing import close_account
from accounts.models import User
from accounts.players import Player
from accounts.two_step import codes
from games import play, store
from games.models import Game, Seat
from hitblow_site.base.background import heartbeat
from hitblow_site.base.models import Heartbeat
from tests.accounts.two_step import Phone, code_of
from tests.cluster import samples
from tests.cluster.games_in_play import check_points_equal_a_replay, check_ratings_equal_a_replay
from tests.cluster.replays import check_races_equal_a_replay
from tests.support.clients import Visitor, miss, open_socket
from tests.support.commands import complaint, hitblow, succeeded
from tests.support.databases import using_database
from tests.support.server import Server
from tests.support.services import Postgres


@pytest.fixture(autouse=True)
def any_database(django_db_blocker):
    with django_db_blocker.unblock():
        yield


@pytest.fixture(scope="module")
def postgres():
    with Postgres(fsync=False) as postgres:
        yield postgres


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_database(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/empty.sqlite3"
    return request.getfixturevalue("postgres").create_database(tmp_path.name)


@pytest.fixture(scope="module")
def upgraded_sample(tmp_path_factory):
    url = samples.load(samples.SAMPLES[-1], path := tmp_path_factory.mktemp("upgraded") / "sample.sqlite3")
    succeeded(hitblow("migrate", DATABASE_URL=url))
    return path


@pytest.fixture
def sample_file(upgraded_sample, tmp_path):
    """The latest release's sample, as a site that runs today's code would hold it."""
    return shutil.copy(upgraded_sample, tmp_path / "sample.sqlite3")


def every_row(url):
    models = set(apps.get_models(include_auto_created=True)) - {Heartbeat}
    with using_database(url):
        return {model: {row[model._meta.pk.attname]: row for row in model._base_manager.values()} for model in models}


def play_on():
    """Finishes the sample's open games, and adds a player and a game."""
    owner, friend = (Visitor(User.objects.get(username=name)) for name in ("owner", "friend"))
    for player, mode in [(friend, "random"), (owner, "arena")]:
        game = Game.objects.get(mode=mode, reason="")
        with pytest.raises(IntegrityError):  # it still counts as the one game of its kind that is open
            store.create(game.traits, game.rules, [Seat(user=player.user)])
        assert player.guess(game, game.answer).json()["outcome"]["reason"] == "solved"
    Visitor(User.objects.create_user("newcomer", "newcomer@example.com")).start()
    assert owner.get("/players/owner/").status_code == 200
    check_ratings_equal_a_replay()
    check_points_equal_a_replay()


def play_on_from_1_0():
    assert set(Game.objects.values_list("variant", "secrets")) == {("shared", "")}
    assert Group.objects.get(name="Moderators").permissions.filter(codename="moderate_race").exists()
    play_on()


def play_on_from_1_1():
    """Also finishes a game of each kind that 1.1.0 added, and reads what it signed or encrypted."""
    heartbeat.beat()  # as a site does on starting, which gives the races their time back
    games = list(Game.objects.filter(Q(variant="secret") | Q(mode__in=["puzzle", "code", "race", "sprint"]), reason=""))
    assert sorted(game.mode for game in games) == ["code", "cpu", "puzzle", "race", "room", "sprint"]
    for game in games:
        players = [Player(seat.user_id, seat.guest) for seat in game.seated]
        if game.position.unready:
            game = play.set_secret(game.pk, players[0], game.rules.draw(store.RANDOM))
        while (seat := game.position.to_move) is not None:
            answer = game.position.secrets[1 - seat] or game.answer
            game = play.guess(game.pk, players[seat], answer, game.turn)
        assert game.reason == "solved"
    check_races_equal_a_replay()
    with override_settings(SECRET_KEY=samples.SECRET_KEY):
        assert Visitor().get(Game.objects.filter(mode="puzzle")[0].extras["link"]).status_code == 200
        app = codes.app_of(User.objects.get(username="ひなた"))
        assert codes.take(app, code_of(decrypt(app.data["secret"]))) == app
    play_on()


PLAY_ON = {"1.0.0": play_on_from_1_0, "1.1.0": play_on_from_1_1}


def stored_values(path, columns_of):
    """Every row of the SQLite file `path`, in the tables and columns that the file `columns_of` has."""
    with closing(sqlite3.connect(path)) as database, closing(sqlite3.connect(columns_of)) as old:
        tables = old.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        columns = {table: [row[1] for row in old.execute(f"PRAGMA table_info({table})")] for [table] in list(tables)}
        return {
            (table, *row)
            for table, names in columns.items()
            for row in database.execute(f"SELECT {', '.join(f'[{name}]' for name in names)} FROM {table}")
        }


def test_the_latest_sample_has_rows_in_every_table_that_the_site_uses(tmp_path):
    samples.load(samples.SAMPLES[-1], path := tmp_path / "sample.sqlite3")
    with closing(sqlite3.connect(path)) as database:
        tables = {name for [name] in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    empty = tables - {"sqlite_sequence"} - {table for table, *_row in stored_values(path, path)}
    assert empty == {"account_emailconfirmation", "socialaccount_socialapp", "socialaccount_socialtoken"}


def test_deleting_every_player_of_the_latest_sample_leaves_none_of_their_names(sample_file):
    with using_database(f"sqlite:///{sample_file}"):
        players = list(User.objects.filter(is_staff=False))
        traces = [trace for user in players for trace in (repr(user.username), user.email)]
        assert all(trace in str(stored_values(sample_file, sample_file)) for trace in traces)
        for user in players:
            close_account(user)
    remains = str(stored_values(sample_file, sample_file))
    assert [trace for trace in (*traces, "Friday race", "at-google") if trace in remains] == []


@pytest.mark.parametrize("sample", samples.SAMPLES, ids=lambda sample: sample.stem)
def test_the_database_of_each_release_migrates_whole_and_plays_on(sample, tmp_path):
    samples.load(sample, original := tmp_path / "original.sqlite3")
    url = samples.load(sample, upgraded := tmp_path / "upgraded.sqlite3")
    succeeded(hitblow("migrate", DATABASE_URL=url))
    assert stored_values(original, original) <= stored_values(upgraded, original)
    with using_database(url):
        PLAY_ON[sample.stem]()


@pytest.mark.parametrize(
    ("release", "empty_database"),
    [("1.0.0", "sqlite"), *((sample.stem, "postgresql") for sample in samples.SAMPLES)],
    indirect=["empty_database"],
)
def test_a_backup_of_each_release_restores_whole(release, empty_database, tmp_path):
    samples.load(samples.FOLDER / f"{release}.sql", backup := tmp_path / "backup.sqlite3")
    succeeded(hitblow("restore", backup, DATABASE_URL=empty_database))
    restored = every_row(empty_database)
    succeeded(hitblow("migrate", DATABASE_URL=f"sqlite:///{backup}"))
    assert restored == every_row(f"sqlite:///{backup}")
    with using_database(empty_database):
        PLAY_ON[release]()


def test_postgresqls_own_dump_restores_a_site_over_later_changes(postgres, sample_file):
    site = postgres.create_database("dumped")
    with using_database(f"sqlite:///{sample_file}"):
        phone = Phone(User.objects.get(username="staff"))
    succeeded(hitblow("restore", sample_file, DATABASE_URL=site))
    before = every_row(site)
    dump = subprocess.check_output([postgres.programs / "pg_dump", "-Fc", site])
    with using_database(site):
        play_on()
    subprocess.run([postgres.programs / "pg_restore", "--clean", "-1", "-d", site], input=dump, check=True)
    assert every_row(site) == before
    with using_database(site):
        app = codes.app_of(User.objects.get(username="staff"))
        assert [codes.take(app, code).type for code in (phone.code, phone.recovery_codes[0])] == [
            codes.APP,
            codes.RECOVERY,
        ]


def test_a_backup_of_a_running_site_holds_every_acknowledged_guess(sample_file, tmp_path):
    live, backup = f"sqlite:///{sample_file}", tmp_path / "backup.sqlite3"
    with using_database(live), Server() as server, ThreadPoolExecutor() as background:
        player = Visitor()
        game = player.start(digits=10)
        socket = open_socket(f"{server.url}/ws/games/{game.pk}/", player)
        for turn in range(400):
            socket.send("guess", code=miss(game), turn=turn)
            socket.state(lambda game: len(game["guesses"]) > turn)  # noqa: B023
            if turn == 4:  # so far in the write-ahead log only, which a copy of the file would miss
                copying = background.submit(hitblow, "backup", backup, DATABASE_URL=live)
            if turn > 4 and wait([copying], timeout=0.05).done:
                break
        succeeded(copying.result())
        socket.close()
        assert "is running" in complaint(hitblow("restore", backup, "--replace", DATABASE_URL=live))

    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with using_database(f"sqlite:///{backup}"):
        assert Game.objects.get(pk=game.pk).turn >= 5


def test_a_backup_overwrites_nothing(sample_file):
    assert "File exists" in complaint(hitblow("backup", sample_file, DATABASE_URL=f"sqlite:///{sample_file}"))


def test_a_restore_erases_players_only_when_told_to(sample_file, tmp_path):
    site = f"sqlite:///{shutil.copy(sample_file, tmp_path / 'site.sqlite3')}"
    assert "--replace" in complaint(hitblow("restore", sample_file, DATABASE_URL=site))
    with using_database(site):
        User.objects.create_user("latecomer", "latecomer@example.com")
    succeeded(hitblow("restore", sample_file, "--replace", DATABASE_URL=site))
    assert every_row(site) == every_row(f"sqlite:///{sample_file}")


def test_restoring_a_file_that_is_no_backup_erases_nothing(sample_file, tmp_path):
    site = f"sqlite:///{sample_file}"
    (empty := tmp_path / "empty").touch()
    assert "not a backup" in complaint(hitblow("restore", empty, "--replace", DATABASE_URL=site))
    assert every_row(site)[User]


def test_of_two_processes_that_start_at_once_one_migrates(empty_database):
    servers = [Server(DATABASE_URL=empty_database) for _ in range(2)]
    with ExitStack() as running, ThreadPoolExecutor() as starters:
        list(starters.map(running.enter_context, servers))
        assert sorted("Migrated" in server.output for server in servers) == [False, True]
