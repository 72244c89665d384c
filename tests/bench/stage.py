"""What the benchmarks of the running site share: throwaway databases, and players who are signed in."""

import multiprocessing
import os
import platform
import tempfile
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path

import django
import psutil

SECRET_KEY = "for-benchmarks-only"


def in_own_process(site, function, *args):
    """Calls `function` with Django set up for `site`, which one process can be only once.

    `site` is what an operator would put in the environment. `function` is a dotted path.
    """
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_call, site, function, args).result()


def _call(site, function, args):
    from django.core.management import call_command
    from django.utils.module_loading import import_string

    for name in [name for name in os.environ if name.startswith("HITBLOW_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="hitblow-") as folder:
        os.environ.update(
            {"DJANGO_SETTINGS_MODULE": "hitblow_site.settings", "HITBLOW_DATA_DIR": folder, "SECRET_KEY": SECRET_KEY}
            | {"DEBUG": "off", "REDIS_URL": "", "EMAIL_URL": "", "DJANGO_ALLOW_ASYNC_UNSAFE": "1", **site}
        )
        django.setup()
        call_command("migrate", verbosity=0)
        return import_string(function)(*args)


def sign_in(users):
    """A Cookie header for each user, as signing in would have left it."""
    from django.conf import settings
    from django.contrib import auth
    from django.contrib.sessions.backends.db import SessionStore
    from django.contrib.sessions.models import Session
    from django.utils import crypto, timezone

    def session(user):
        data = {
            auth.SESSION_KEY: str(user.pk),
            auth.BACKEND_SESSION_KEY: "allauth.account.auth_backends.AuthenticationBackend",  # as 1.0.0 needs
            auth.HASH_SESSION_KEY: user.get_session_auth_hash(),
        }
        key = crypto.get_random_string(32).lower()
        return Session(key, SessionStore().encode(data), timezone.now() + timedelta(days=1))

    return [f"{settings.SESSION_COOKIE_NAME}={each.pk}" for each in Session.objects.bulk_create(map(session, users))]


def machine():
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    cpu = next((line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine())
    libraries = ", ".join(f"{name} {version(name)}" for name in ("Django", "channels", "daphne"))
    memory = psutil.virtual_memory().total / 2**30
    return f"{cpu}, {os.cpu_count()} cores, {memory:.0f} GB; Python {platform.python_version()}, {libraries}"
