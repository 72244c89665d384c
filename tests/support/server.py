"""A real `hitblow serve` process on loopback."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from django.conf import settings
from django.db import connection

from tests.support.waiting import until

ROOT = Path(__file__).parents[2]


def url_of_test_database():
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{config['NAME']}"
    # PostgreSQL looks for a deadlock once per wait, and can miss one with the flush after a test: see tests.settings.
    return "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}?options=-c%20lock_timeout%3D3s".format(**config)


class Server:
    """By default it shares the test's database and secret key, so a test can use the ORM and force_login.

    `overrides` are Django settings, with durations in seconds. `environment` is as an operator would set it.
    """

    root = ROOT

    def __init__(self, overrides=None, port=0, **environment):
        self.port = port
        self.process = None
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115  (it lasts across restarts)
        self.environment = os.environ | {
            "PYTHONUNBUFFERED": "1",
            "DJANGO_SETTINGS_MODULE": "tests.server_settings",
            "HITBLOW_TEST_SETTINGS": json.dumps(overrides or {}),
            "HITBLOW_RATE_LIMITS": "off",
            "SECRET_KEY": settings.SECRET_KEY,
            "DATABASE_URL": url_of_test_database(),
            **environment,
        }

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()
        self._log.close()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return os.pread(self._log.fileno(), 10**7, 0).decode(errors="replace")

    def start(self):
        """Again after `kill`, it comes back on the same port."""
        seen = len(self.output)
        command = [sys.executable, "manage.py", "serve", "--port", str(self.port)]
        output = {"stdout": self._log, "stderr": self._log}
        self.process = subprocess.Popen(command, cwd=self.root, env=self.environment, **output)

        def listening():
            assert self.process.poll() is None, self.output
            return re.search(r"http://127\.0\.0\.1:(\d+)\S*\n", self.output[seen:])

        self.port = int(until(listening, timeout=90)[1])
        return self

    def stop(self):
        """As a service manager does it. A process that does not exit raises TimeoutExpired."""
        self.process.terminate()
        self.process.wait(timeout=60)

    def kill(self):
        self.process.kill()
        self.process.wait()
