"""Answering a request: the JSON API, refusals, rate limits, error pages and what every admin page shares."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]
