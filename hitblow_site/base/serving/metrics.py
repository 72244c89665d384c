"""Times every request for /metrics. Sockets, announcements and jobs are counted where they happen."""

import time

from django.http import HttpRequest, HttpResponse
from prometheus_client import Histogram

from hitblow_site.base.background.ticker import SECONDS_BUCKETS
from hitblow_site.base.web import View

REQUESTS = Histogram("hitblow_request_seconds", "HTTP requests", ["view", "status"], buckets=SECONDS_BUCKETS)


def count_requests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        view = request.resolver_match.view_name if request.resolver_match else ""
        REQUESTS.labels(view, response.status_code).observe(time.perf_counter() - started)
        return response

    return middleware
