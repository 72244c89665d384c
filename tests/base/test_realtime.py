"""What goes wrong in sending is counted or logged, and never leaves a socket open but mute."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from prometheus_client import REGISTRY

from hitblow_site.base.background.pools import DatabasePool
from hitblow_site.base.realtime.announce import MOST_UNPUBLISHED, Outbox
from hitblow_site.base.realtime.batching import Batched
from hitblow_site.base.realtime.sockets import Socket


def run(coroutine):
    with ThreadPoolExecutor(1) as thread:  # the browser tests may have left a loop running on this one
        return thread.submit(asyncio.run, coroutine).result()


def test_a_socket_that_cannot_send_says_why_and_closes_so_that_its_page_reconnects(caplog):
    taken = []

    async def server(message):
        if message["type"] == "websocket.send":
            raise ValueError("no room for that")
        taken.append(message)

    socket = Socket()
    socket.base_send = server
    run(socket.send_frame({"type": "pong"}))
    assert taken == [{"type": "websocket.close", "code": 4503}]
    assert "no room for that" in caplog.text


def test_announcements_beyond_the_backlog_are_counted_and_logged_once(caplog):
    async def flood():
        outbox = Outbox()
        delivering = asyncio.create_task(outbox.deliver_forever())
        await asyncio.sleep(0)
        outbox.put(*[("group", {"type": "nudge"})] * (MOST_UNPUBLISHED + 3))
        while "backlog" not in caplog.text:
            await asyncio.sleep(0)
        delivering.cancel()

    before = REGISTRY.get_sample_value("hitblow_lost_announcements_total")
    run(flood())
    assert REGISTRY.get_sample_value("hitblow_lost_announcements_total") - before == 3
    assert caplog.text.count("its backlog is full") == 1


def test_callers_who_arrive_during_a_batch_share_the_next_and_a_bad_item_fails_alone():
    batches, started, go_on = [], threading.Event(), threading.Event()

    def invert(numbers):
        batches.append(numbers)
        started.set()
        go_on.wait(20)
        return [1 / number for number in numbers]

    async def call():
        batched = Batched(invert, DatabasePool("test", threads=1))
        first = asyncio.create_task(batched(1))
        await asyncio.to_thread(started.wait)
        later = asyncio.gather(*map(batched, [2, 0, 4]), return_exceptions=True)
        await asyncio.sleep(0)
        go_on.set()
        return [await first, *await later]

    one, half, error, quarter = run(call())
    assert (one, half, type(error), quarter) == (1, 0.5, ZeroDivisionError, 0.25)
    assert batches[:2] == [[1], [2, 0, 4]]


def test_a_batch_that_is_stuck_does_not_hold_up_the_next():
    stuck, freed = threading.Event(), threading.Event()

    def work(items):
        if items == ["locked"]:
            stuck.set()
            return [freed.wait(20)]
        freed.set()
        return items

    async def call():
        batched = Batched(work, DatabasePool("test", threads=2))
        first = asyncio.create_task(batched("locked"))
        await asyncio.to_thread(stuck.wait)
        return await batched("other"), await first

    assert run(call()) == ("other", True)
