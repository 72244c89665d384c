from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from arena.races import listing
from hitblow_site.base.web.paging import Page, page_number


@never_cache
@require_safe
def results(request: HttpRequest) -> HttpResponse:
    return render(request, "races/past.html", {"page": Page.of(listing.past(), page_number(request))})
