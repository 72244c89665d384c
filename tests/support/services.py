"""Throwaway PostgreSQL, Redis and nginx on free loopback ports. Each can be stopped and started again."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
import redis

from tests.support.programs import free_port, need
from tests.support.waiting import until


class Service:
    stop_signal = signal.SIGTERM
    run_as = {}
    """Arguments to Popen."""

    def __enter__(self):
        self.port = free_port()
        self.process = None
        self.folder = Path(tempfile.mkdtemp(prefix="hitblow-"))
        try:
            self.command = self.prepare()
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    @property
    def output(self):
        return (self.folder / "output").read_text()

    def start(self):
        with (self.folder / "output").open("a") as log:
            self.process = subprocess.Popen(self.command, cwd=self.folder, stdout=log, stderr=log, **self.run_as)

        def ready():
            assert self.process.poll() is None, self.output
            return self.answers()

        until(ready, timeout=60)
        return self

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()


class Postgres(Service):
    stop_signal = signal.SIGINT  # a fast shutdown, which does not wait for clients to leave

    def __init__(self, fsync=True):
        self.fsync = fsync
        debian = os.pathsep.join(sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True))
        self.programs = Path(need("initdb", package="postgresql", path=debian)).resolve().parent

    @property
    def url(self):
        return self.url_of("postgres")

    def url_of(self, name):
        return f"postgres://hitblow@127.0.0.1:{self.port}/{name}"

    def create_database(self, name):
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url_of(name)

    def prepare(self):
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            self.run_as = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        initdb = [self.programs / "initdb", "data", "-U", "hitblow", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(initdb, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self.run_as)
        listen = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self.programs / "postgres", "-D", "data", *listen, f"--fsync={self.fsync}"]

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    def __init__(self):
        self.program = need("redis-server", package="redis-server")

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def prepare(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False
