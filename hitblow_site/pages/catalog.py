"""The scripts' translations, at an address that changes when they do, so browsers can keep them for good."""

import hashlib
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog


@cache
def _script(language: str) -> bytes:
    with translation.override(language):
        # Naming an app keeps the admin's strings out; ours come from LOCALE_PATHS.
        return JavaScriptCatalog().get(HttpRequest(), packages="hitblow_site.pages").content


@cache
def url_for(language: str) -> str:
    return reverse("catalog", args=[language, hashlib.sha256(_script(language)).hexdigest()[:12]])


@cache_control(public=True, max_age=365 * 86400, immutable=True)
def catalog(request: HttpRequest, language: str, digest: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    return HttpResponse(_script(language), content_type="text/javascript; charset=utf-8")
