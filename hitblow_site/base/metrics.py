"""What /metrics reports. Each process counts for itself."""

import time

from django.http import HttpRequest, HttpResponse
from prometheus_client import Counter, Gauge, Histogram

from hitblow_site.base.http import View

BUCKETS = (0.005, 0.025, 0.1, 0.5, 2.5)

REQUESTS = Histogram("hitblow_request_seconds", "HTTP requests", ["view", "status"], buckets=BUCKETS)
SOCKETS = Gauge("hitblow_sockets", "Open sockets")
FRAMES = Counter("hitblow_frames", "Frames received")
LOST_ANNOUNCEMENTS = Counter("hitblow_lost_announcements", "Messages that the channel layer did not take")
JOB_SECONDS = Histogram("hitblow_job_seconds", "Runs of ticker jobs", ["job"], buckets=BUCKETS)


def count_requests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        view = request.resolver_match.view_name if request.resolver_match else ""
        REQUESTS.labels(view, response.status_code).observe(time.perf_counter() - started)
        return response

    return middleware
