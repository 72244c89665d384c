"""Every import path that a release's docs gave keeps working, with its arguments."""

import asyncio
import inspect
import subprocess
import sys
from contextvars import Context
from pkgutil import resolve_name

import pytest

from accounts.models import User
from hitblow_site.base import announce, batching, consumer, moved, queries
from tests.support.server import ROOT

RELEASED = {
    "accounts.players.Player": "user_id guest",
    "accounts.signals.account_closed": None,
    "accounts.signals.guest_claimed": None,
    "arena.models.Event": None,
    "games.access.visible_game": "game_id viewer",
    "games.engine.CLASSIC": None,
    "games.engine.REPEATS": None,
    "games.engine.Position": "rules answer seats codes outcome",
    "games.engine.Rules": "symbols length repeats limit",
    "games.engine.cpu.choose": "level history random",
    "games.engine.cpu.options": "level history",
    "games.engine.digits": "level",
    "games.engine.duel.advise": "rules history",
    "games.engine.review.review": "rules history seats answer",
    "games.engine.score": "answer guess",
    "games.engine.solver.Contradiction": None,
    "games.engine.solver.advise": "rules history",
    "games.engine.solver.best_guess": "rules history",
    "games.engine.solver.book": None,
    "games.engine.solver.count_candidates": "rules history",
    "games.engine.solver.minimax_guess": "rules history",
    "games.matches": None,
    "games.play.guess": "game_id player code turn",
    "games.signals.game_ended": None,
    "games.snapshot.snapshot": "game",
    "games.store.advance": "game position",
    "games.store.load": "game_id",
    "games.thinking.cpu_guess": "level history",
    "games.thinking.think": "task rules",
    "hitblow_site.base.announce.Outbox.held": "self",
    "hitblow_site.base.batching.Batched": "work",
    "hitblow_site.base.consumer.Socket.neighbours": "self",
    "hitblow_site.base.heartbeat.site_resumed": None,
    "hitblow_site.base.interpreter.tune_for_serving": "",
    "hitblow_site.base.pools.CHORES": None,
    "hitblow_site.base.pools.GENERAL": None,
    "hitblow_site.base.pools.HEARTBEAT": None,
    "hitblow_site.base.pools.LIVE": None,
    "hitblow_site.base.pools.TICKER": None,
    "hitblow_site.base.queries.Compiled": "queryset",
    "hitblow_site.base.queries.Many": "ids",
    "hitblow_site.base.refusals.Refusal": None,
    "hitblow_site.base.ticker.every": "ticks",
    "hitblow_site.base.ticker.start": "",
    "hitblow_site.pages": None,
    "hitblow_site.settings.RATE_LIMITS": None,
}


@pytest.mark.parametrize(("path", "arguments"), RELEASED.items())
def test_a_released_name_is_there_and_takes_its_arguments(path, arguments):
    found = resolve_name(path)
    if arguments is not None:
        released, parameters = arguments.split(), list(inspect.signature(found).parameters.values())
        assert [each.name for each in parameters[: len(released)]] == released
        added = parameters[len(released) :]
        assert all(each.default is not each.empty or each.name in ("args", "kwargs") for each in added)


@pytest.mark.parametrize(("old", "new"), moved.NEW_PATHS.items())
def test_an_old_path_gives_the_module_itself_so_a_job_or_a_receiver_is_really_registered(old, new):
    assert resolve_name(old) is resolve_name(new)
    assert resolve_name(old).__spec__.name == new


def test_an_old_path_works_in_a_program_that_has_not_imported_the_new_one():
    program = "from hitblow_site.base import refusals; from hitblow_site.base.refusals import Refusal"
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


def test_a_query_written_for_the_first_release_gives_its_rows(db):
    ann, bob, cat = User.objects.bulk_create(User(username=name, name_key=name) for name in ("ann", "bob", "cat"))
    users = User.objects.filter(pk=queries.Slot("id"), pk__in=queries.Many([ann.pk, bob.pk]))
    names = queries.Compiled(users.values_list("username"))
    assert (names.rows(id=bob.pk), names.rows(id=cat.pk)) == ([["bob"]], [])


def test_the_first_releases_batches_gather_what_arrives_during_a_call():
    batches = []

    async def work(items):
        batches.append(items)
        await asyncio.sleep(0)

    async def call():
        await asyncio.gather(*map(batching.Batched(work), [1, 2, 3]))

    asyncio.run(call())
    assert batches == [{1}, {2, 3}]


@pytest.fixture
def listener():
    """A class of socket that keeps what it hears. Its sockets leave their groups when the test ends."""

    class Listener(consumer.Socket):
        def __init__(self, group):
            super().__init__()
            self.heard = asyncio.Queue()
            self.move_to(group)

        async def nudge(self, message):
            self.heard.put_nowait(message["name"])

    yield Listener
    for socket in Listener.local():
        socket._unlist()


def test_neighbours_are_the_other_sockets_of_the_same_class_and_group(listener):
    class Mine(listener):
        pass

    me, neighbour, _elsewhere, _of_another_class = Mine("here"), Mine("here"), Mine("there"), listener("here")
    assert me.neighbours() == [neighbour]


def test_held_announcements_go_when_the_block_ends_and_other_tasks_do_not_wait_for_them(listener):
    outbox, socket = announce.Outbox(), listener("here")

    def nudge(name):
        outbox.put(("here", {"type": "nudge", "name": name}))

    async def listen():
        delivering = asyncio.create_task(outbox.deliver_forever())
        await asyncio.sleep(0)
        with outbox.held():
            nudge("held")
            Context().run(nudge, "another task's")
            first = await asyncio.wait_for(socket.heard.get(), 20)
        second = await asyncio.wait_for(socket.heard.get(), 20)
        delivering.cancel()
        return first, second

    assert asyncio.run(listen()) == ("another task's", "held")
