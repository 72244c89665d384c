"""What goes wrong in sending is counted or logged, and never leaves a socket open but mute."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from prometheus_client import REGISTRY

from hitblow_site.base.realtime.announce import Outbox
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
        for _ in range(5003):
            outbox.put("group", {"type": "nudge"})
        await asyncio.sleep(0)
        delivering.cancel()

    before = REGISTRY.get_sample_value("hitblow_lost_announcements_total")
    run(flood())
    assert REGISTRY.get_sample_value("hitblow_lost_announcements_total") - before == 3
    assert caplog.text.count("its backlog is full") == 1
