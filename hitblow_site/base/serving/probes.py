"""/healthz, /readyz and /metrics. They come before the host and HTTPS checks, as probes address a process."""

from collections.abc import Callable

import redis
from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from hitblow_site.base.db import disk
from hitblow_site.base.models import Heartbeat
from hitblow_site.base.web import View


def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


def readyz(request: HttpRequest) -> HttpResponse:
    """Ready means that the database answers and can write. Redis is only reported: the site plays on without it."""
    report = {"database": "unwritable" if disk.failed_lately() else _state(Heartbeat.objects.exists)}
    if settings.REDIS_URL:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1) as client:
            report["redis"] = _state(client.ping)
    return JsonResponse(report, status=200 if report["database"] == "ok" else 503)


def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.METRICS_TOKEN
    if token and constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
        return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)
    return HttpResponse("Send HITBLOW_METRICS_TOKEN as a bearer token.\n", "text/plain", status=403)


WITHOUT_WAITING: dict[str, View] = {"/healthz": healthz, "/metrics": metrics}
"""They make no query, so they are answered even while every thread waits for the database."""

PROBES = WITHOUT_WAITING | {"/readyz": readyz}


def answer_probes(get_response: View) -> View:
    return lambda request: PROBES.get(request.path, get_response)(request)


def _state(check: Callable[[], object]) -> str:
    try:
        check()
    except (DatabaseError, InterfaceError, redis.RedisError):
        return "down"
    return "ok"
