"""Where a page leads: back to the one before it, or on from a refusal."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme

from hitblow_site.base.web.refusals import Link, Refusal


def is_ours(request: HttpRequest, url: str) -> bool:
    return url_has_allowed_host_and_scheme(url, request.get_host(), require_https=request.is_secure())


def this_page(request: HttpRequest) -> str:
    """A path at which the browser can load what it is looking at. After a form, that is the form's page."""
    url = request.get_full_path() if request.method == "GET" else request.headers.get("Referer", "")
    return "/" + re.sub(r"^(https?://[^/]*)?[/\\]*", "", iri_to_uri(url))


def back(request: HttpRequest, fallback: str) -> HttpResponse:
    """Redirects to the form's `next`, unless that points off the site."""
    target = request.POST.get("next", "")
    return HttpResponseRedirect(target) if is_ours(request, target) else redirect(fallback)


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """For forms: a refusal shows above the next page instead of replacing it, so nothing typed is lost."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.message)


@contextmanager
def offer_way_on(link: Link) -> Iterator[None]:
    """Puts `link` on the error page of any refusal that has no way on of its own. It also decorates a view."""
    try:
        yield
    except Refusal as refusal:
        refusal.way_on = refusal.way_on or link
        raise
