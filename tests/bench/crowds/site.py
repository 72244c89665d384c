"""One process with the shipped settings on an empty database, and its visitors."""

import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import requests

from accounts.models import User
from accounts.names import key_of
from tests.bench.sockets.client import BOARD_QUIET, LOBBY_QUIET, Link
from tests.bench.stage import sign_in
from tests.support.databases import using_database
from tests.support.server import Server
from tests.support.services import Postgres, Redis

DATABASES = ["sqlite", "postgresql"]
LARGEST_CROWD = 400
PATIENCE = 300
CSRF_TOKEN = "a" * 32


class Site(ExitStack):
    """SQLite stands alone, as it does by default. PostgreSQL has Redis beside it."""

    def __init__(self, database):
        super().__init__()
        self.database = database

    def __enter__(self):
        with ExitStack() as parts:
            if self.database == "sqlite":
                services = {"DATABASE_URL": f"sqlite:///{parts.enter_context(tempfile.TemporaryDirectory())}/site.db"}
            else:
                postgres, redis = parts.enter_context(Postgres()), parts.enter_context(Redis())
                services = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
            shipped = {"DJANGO_SETTINGS_MODULE": "hitblow_site.settings", "HITBLOW_RATE_LIMITS": "on"}
            self.threads = parts.enter_context(ThreadPoolExecutor(LARGEST_CROWD))
            self.server = parts.enter_context(Server(**shipped, **services))
            self.push(parts.pop_all())
        return self

    async def run(self, scenario):
        with using_database(self.server.environment["DATABASE_URL"]):  # here, as an event loop has its own connection
            return await scenario(self)

    def accounts(self, count, prefix="player", password=""):
        """Maps new users to their Cookie headers. `password` is a hash."""
        names = [f"{prefix}{number}" for number in range(count)]
        users = User.objects.bulk_create(
            User(username=name, name_key=key_of(name), email=f"{name}@example.com", password=password) for name in names
        )
        return dict(zip(users, sign_in(users), strict=True))

    async def get(self, path, cookie):
        return await self._request("GET", path, headers={"Cookie": cookie})

    async def submit(self, path, cookie="", **form):
        return await self._post(path, cookie, data=form)

    async def call(self, path, cookie, **body):
        reply = await self._post(path, cookie, json=body)
        assert reply.ok, reply.text
        return reply

    async def lobby(self, cookie):
        return await Link.open(self.server.port, "/ws/lobby/", cookie, LOBBY_QUIET)

    async def board(self, game_id, cookie):
        return await Link.open(self.server.port, f"/ws/games/{game_id}/", cookie, BOARD_QUIET)

    @property
    def peak_megabytes(self):
        status = Path(f"/proc/{self.server.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 10**6

    async def _post(self, path, cookie, **body):
        headers = {"Cookie": f"csrftoken={CSRF_TOKEN}; {cookie}", "X-CSRFToken": CSRF_TOKEN}
        return await self._request("POST", path, headers=headers, **body)

    async def _request(self, method, path, **options):
        def send():
            with requests.Session() as browser:
                browser.trust_env = False
                url = self.server.url + path
                return browser.request(method, url, allow_redirects=False, timeout=PATIENCE, **options)

        return await asyncio.get_running_loop().run_in_executor(self.threads, send)
