"""Throwaway PostgreSQL, PgBouncer, Redis and nginx on free loopback ports. Each can be stopped and started again."""

import os
import pwd
import re
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import redis

from tests.support.programs import free_port, need
from tests.support.waiting import until

NGINX_CONF = Path(__file__).parents[2] / "docs" / "nginx.conf"


def make_certificate(folder):
    """Writes a self-signed certificate for 127.0.0.1, and gives the paths of it and its key."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    request += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run([need("openssl", package="openssl"), *request.split()], cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"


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

    def avoid_root(self):
        """For the programs that refuse to run as root."""
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self.run_as = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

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
        self.avoid_root()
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


class PgBouncer(Service):
    """In transaction mode, handing each transaction the next of a few connections to `postgres`."""

    def __init__(self, postgres):
        self.postgres = postgres
        self.program = need("pgbouncer", package="pgbouncer", path="/usr/sbin")

    @property
    def url(self):
        return f"postgres://hitblow@127.0.0.1:{self.port}/postgres"

    def prepare(self):
        self.avoid_root()
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={self.postgres.port} user=hitblow\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 4\nserver_round_robin = 1\n"
        )
        return [self.program, "pgbouncer.ini"]


class Redis(Service):
    PASSWORD = "commas,and;semicolons"

    def __init__(self):
        self.program = need("redis-server", package="redis-server")

    @property
    def url(self):
        return f"redis://:{self.PASSWORD}@127.0.0.1:{self.port}/0"

    def subscribers(self):
        """How many processes listen for announcements."""
        with redis.Redis.from_url(self.url) as client:
            channels = client.pubsub_channels("*__group__processes")
            return sum(count for _, count in client.pubsub_numsub(*channels))

    def prepare(self):
        return [
            self.program,
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
            "--requirepass",
            self.PASSWORD,
        ]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


class Nginx(Service):
    """docs/nginx.conf, with other ports and paths and a self-signed certificate for 127.0.0.1."""

    def __init__(self, upstream_ports):
        self.upstream_ports = upstream_ports
        self.program = need("nginx", package="nginx-light", path="/usr/sbin")

    @property
    def url(self):
        return f"https://127.0.0.1:{self.port}"

    @property
    def certificate(self):
        return str(self.folder / "fullchain.pem")

    @property
    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))

    def prepare(self):
        self.plain_port = free_port()
        self.folder.chmod(0o755)  # under root, the workers run as nobody
        make_certificate(self.folder)
        buffers = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (self.folder / "nginx.conf").write_text(
            f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {buffers}\n{self.site()} }}"
        )
        return [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def site(self):
        site = self.with_http2()
        for shipped, here in {
            "127.0.0.1:8001 ": f"127.0.0.1:{self.upstream_ports[0]} ",
            "127.0.0.1:8002 ": f"127.0.0.1:{self.upstream_ports[1]} ",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "[::]:80": f"unix:{self.folder}/80",  # a test machine may have no IPv6
            "[::]:443": f"unix:{self.folder}/443",
            "/etc/letsencrypt/live/example.com": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert shipped in site
            site = site.replace(shipped, here)
        return site

    def with_http2(self):
        """The shipped file, after the command that docs/deployment.md gives for this version of nginx."""
        version = re.search(r"/([\d.]+)", subprocess.run([self.program, "-v"], capture_output=True, text=True).stderr)
        new, old = re.findall(r"sed -i '(.*http2.*)'", NGINX_CONF.with_name("deployment.md").read_text())
        script = new if tuple(map(int, version[1].split("."))) >= (1, 25, 1) else old
        return subprocess.check_output(["sed", script, NGINX_CONF], text=True)
