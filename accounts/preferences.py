"""Language and theme: an account's own, else this browser's cookies, else what the device asks for."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation

from accounts.models import Theme, User
from hitblow_site.base.db import DATABASE_DOWN
from hitblow_site.base.web import View
from hitblow_site.base.web.errors import refuse
from hitblow_site.base.web.refusals import Unavailable

COOKIES = {"language": settings.LANGUAGE_COOKIE_NAME, "theme": "theme"}


def use_account_language(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            language = getattr(request.user, "language", "")
        except DATABASE_DOWN:  # this is a request's first query, and no view is there yet to answer for it
            return refuse(request, Unavailable())
        if request.user.is_staff and request.path.startswith(reverse("admin:index")):
            language = settings.LANGUAGE_CODE  # our part of the admin is in English, so Django's should match
        if language:
            translation.activate(language)
        return get_response(request)

    return middleware


def theme_of(request: HttpRequest) -> str:
    theme = request.user.theme if request.user.is_authenticated else request.COOKIES.get(COOKIES["theme"], "")
    return theme if theme in Theme.values else Theme.SYSTEM


def remember(request: HttpRequest, response: HttpResponse, choices: dict[str, str]) -> None:
    """An account's choices leave no cookie, which would pass them on to the next person at the browser."""
    if request.user.is_authenticated:
        User.objects.filter(pk=request.user.pk).update(**choices)
        return
    for name, value in choices.items():
        response.set_cookie(
            COOKIES[name], value, max_age=settings.LANGUAGE_COOKIE_AGE, secure=settings.HTTPS, samesite="Lax"
        )


def adopt(request: HttpRequest, user: User) -> None:
    """Gives a new account what its maker chose as a guest."""
    language = request.COOKIES.get(COOKIES["language"], "")
    user.language = language if language in dict(settings.LANGUAGES) else ""
    user.theme = theme_of(request)
    user.save(update_fields=["language", "theme"])
