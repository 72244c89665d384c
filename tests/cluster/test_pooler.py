"""The whole layout, with PgBouncer in transaction mode between the processes and PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.cluster.site import Cluster
from tests.support.clients import PASSWORD
from tests.support.services import PgBouncer


class PooledCluster(Cluster):
    def start_processes(self, ports):
        """Both start at once on an empty database, so they need the lock on migrating too."""
        pooler = self.enter_context(PgBouncer(self.postgres))
        with ThreadPoolExecutor() as starters:
            return list(starters.map(self.enter_context, [self.process(p, DATABASE_URL=pooler.url) for p in ports]))


@pytest.fixture(scope="module")
def module_cluster():
    with PooledCluster() as cluster:
        yield cluster.start()


def test_one_process_migrates_and_leaves_no_lock_behind(cluster):
    assert sorted("Migrated" in process.output for process in cluster.processes) == [False, True]
    with connection.cursor() as cursor:
        assert cursor.execute("SELECT * FROM pg_locks WHERE locktype = 'advisory'").fetchall() == []


def test_games_are_played_by_socket_and_by_http_and_exported(games):
    for board in games.boards[1:3] * 2:
        board.play_by_socket()
        board.play_by_http()
    player = games.boards[1].players[0]
    player.submit("/accounts/reauthenticate/", password=PASSWORD)
    assert player.get("/accounts/export/").json()["games"]
