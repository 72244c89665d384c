"""The production layout on loopback, and a client that uses it as a browser would."""

import ssl
from contextlib import ExitStack

import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.support.clients import PASSWORD, open_socket
from tests.support.programs import free_port
from tests.support.server import Server
from tests.support.services import Nginx, Postgres, Redis

METRICS_TOKEN = "a-token-for-prometheus"


class Cluster(ExitStack):
    """nginx with TLS, in front of two processes that share PostgreSQL and Redis. Rate limits are on."""

    def __init__(self, overrides=None):
        super().__init__()
        self.overrides = overrides

    def start(self):
        self.postgres = self.enter_context(Postgres(fsync=False))
        self.redis = self.enter_context(Redis())
        ports = [free_port(), free_port()]
        self.nginx = self.enter_context(Nginx(ports))
        self.processes = self.start_processes(ports)
        return self

    def start_processes(self, ports):
        return [self.enter_context(self.process(port)) for port in ports]

    def process(self, port=0, overrides=None, **environment):
        production = {
            "HITBLOW_URL": self.nginx.url,
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
            "HITBLOW_RATE_LIMITS": "on",
            "HITBLOW_METRICS_TOKEN": METRICS_TOKEN,
        }
        return Server(overrides or self.overrides, port, **production | environment)

    def mend(self):
        """Starts whatever a failed test has left stopped."""
        for part in (self.postgres, self.redis, *self.processes):
            if part.process.poll() is not None:
                part.start()


class Browser(requests.Session):
    """Requests go through nginx. So do sockets, unless they are aimed at one process."""

    def __init__(self, cluster, timeout=30):
        super().__init__()
        self.nginx, self.timeout = cluster.nginx, timeout
        self.trust_env, self.verify = False, cluster.nginx.certificate
        self.sockets = []

    def request(self, method, url, **options):
        url = self.nginx.url + url if url.startswith("/") else url
        return super().request(method, url, timeout=self.timeout, **options)

    def submit(self, path, **form):
        self.get(path)
        return self.post(path, data=form, headers=self._csrf())

    def call(self, path, **body):
        return self.post(path, json=body, headers=self._csrf())

    def sign_up(self, name):
        self.submit("/accounts/signup/", username=name, email=f"{name}@example.com", password1=PASSWORD)
        return self._signed_in(name)

    def sign_in(self, name):
        self.submit("/accounts/login/", login=name, password=PASSWORD)
        return self._signed_in(name)

    def socket(self, path, process=None, **options):
        if not process:
            options["ssl"] = ssl.create_default_context(cafile=self.verify)
            # The client reads and writes from two threads. When TLS 1.3's tickets arrive as it writes, the upgrade
            # can hang: about once in 750.
            options["ssl"].maximum_version = ssl.TLSVersion.TLSv1_2
        self.sockets.append(open_socket((process or self.nginx).url + path, self, origin=self.nginx.url, **options))
        return self.sockets[-1]

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def close(self):
        for socket in self.sockets:
            socket.close()
        super().close()

    def _csrf(self):
        return {"Origin": self.nginx.url, "X-CSRFToken": self.cookies["csrftoken"]}

    def _signed_in(self, name):
        assert self.get("/api/lobby/").status_code == 200
        self.name = name
        return self


def metrics_of(process, browser):
    text = browser.get(f"{process.url}/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).text
    return [sample for family in text_string_to_metric_families(text) for sample in family.samples]
