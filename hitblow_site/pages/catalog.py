"""The translations that a page's scripts need, and no others, so that one page's words add no weight to the rest.

Their address changes when they do, so browsers can keep them for good.
"""

import hashlib
import json
import posixpath
import re
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

IMPORT = re.compile(r'\b(?:from |import[ (])"(\.[^"]+)\.js"')
SCRIPT_TAG = re.compile(r'<script type="module" src="[^"]*?/js/([^".]+)')


class _Catalog(JavaScriptCatalog):
    source = ""
    """Only the strings that are quoted in it are kept."""

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        strings = self.get_catalog().items()
        quoted = {key: text for key, text in strings if json.dumps(key, ensure_ascii=False) in self.source}
        return {"catalog": quoted, "formats": {}, "plural": self.get_plural()}


@cache
def _sources() -> dict[str, str]:
    """The text of every script, by a name such as "board/duel"."""
    root = settings.ASSETS_DIR / "static" / "js"
    return {path.relative_to(root).with_suffix("").as_posix(): path.read_text("utf-8") for path in root.rglob("*.js")}


def reached_from(scripts: tuple[str, ...]) -> set[str]:
    """These scripts and all that they import, whether at once or on demand."""
    reached, waiting = set[str](), set(scripts)
    while waiting := (waiting - reached) & _sources().keys():
        reached.add(name := waiting.pop())
        folder = posixpath.dirname(name)
        waiting |= {posixpath.normpath(posixpath.join(folder, path)) for path in IMPORT.findall(_sources()[name])}
    return reached


@lru_cache(maxsize=512)
def _script(language: str, scripts: tuple[str, ...]) -> bytes:
    view = _Catalog(source="".join(_sources()[name] for name in reached_from(scripts)))
    with translation.override(language):
        # Naming an app keeps the admin's strings out; ours come from LOCALE_PATHS.
        return view.get(HttpRequest(), packages="hitblow_site.pages").content


@cache
def url_for(language: str, scripts: tuple[str, ...]) -> str:
    language = translation.get_supported_language_variant(language)
    digest = hashlib.sha256(_script(language, scripts)).hexdigest()[:12]
    return f"{reverse('catalog', args=[language, digest])}?for={','.join(scripts)}"


@cache_control(public=True, max_age=365 * 86400, immutable=True)
def catalog(request: HttpRequest, language: str, digest: str) -> HttpResponse:
    """`?for=` names the page's scripts. Without it, the catalog is whole."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    asked = request.GET["for"].split(",") if "for" in request.GET else _sources()
    scripts = tuple(sorted(_sources().keys() & asked))
    return HttpResponse(_script(language, scripts), content_type="text/javascript; charset=utf-8")
