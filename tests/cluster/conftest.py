from contextlib import ExitStack
from itertools import count

import pytest

from tests.cluster.games_in_play import GamesInPlay
from tests.cluster.site import Browser, Cluster
from tests.support.databases import using_database

NAMES = (f"player{number}" for number in count())


@pytest.fixture(scope="module")
def module_cluster():
    with Cluster() as cluster:
        yield cluster.start()


@pytest.fixture
def cluster(module_cluster, django_db_blocker):
    """The ORM sees the cluster's database. A traceback in a process's output fails the test."""
    module_cluster.mend()
    seen = {process: len(process.output) for process in module_cluster.processes}
    with django_db_blocker.unblock(), using_database(module_cluster.postgres.url):
        yield module_cluster
    print(output := "".join(process.output[start:] for process, start in seen.items()))
    assert "Traceback" not in output


@pytest.fixture
def new_browser(cluster):
    with ExitStack() as browsers:
        yield lambda: browsers.enter_context(Browser(cluster))


@pytest.fixture
def browser(new_browser):
    return new_browser()


@pytest.fixture
def new_player(new_browser):
    return lambda: new_browser().sign_up(next(NAMES))


@pytest.fixture
def games(cluster, new_player):
    """Games in play. After the test they are played out, and the database is checked against what was seen."""
    games = GamesInPlay(cluster, new_player)
    yield games
    games.finish()
    games.check()
