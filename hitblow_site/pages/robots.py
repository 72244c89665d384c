"""What machines read: the sitemap, robots.txt, the web app manifest and the favicon."""

from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _


class PublicPages(Sitemap[str]):
    def items(self) -> list[str]:
        return [
            "home",
            "guide",
            "daily",
            "daily_archive",
            "puzzles",
            "cpu",
            "secret_duel",
            "digits",
            "codes",
            "play",
            "arena",
            "races",
            "sprint",
            "past_tournaments",
            "leaderboard",
            "privacy",
            "terms",
            "contact",
        ]

    def location(self, item: str) -> str:
        return reverse(item)


def robots(request: HttpRequest) -> HttpResponse:
    private = ["accounts", "admin", "api", "friends", "games", "mistakes", "report", "rooms"]
    lines = ["User-agent: *", *(f"Disallow: /{path}/" for path in private)]
    sitemap = request.build_absolute_uri(reverse("sitemap"))
    return HttpResponse("\n".join([*lines, f"Sitemap: {sitemap}", ""]), content_type="text/plain")


def manifest(request: HttpRequest) -> HttpResponse:
    fields = {
        "name": "Hit & Blow",
        "short_name": "Hit & Blow",
        "description": _("Crack the hidden code: alone, against the CPU, or live against a friend."),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f7f3ea",
        "theme_color": "#f7f3ea",
        "icons": [
            {
                "src": static(f"images/icon-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": "any maskable",
            }
            for size in (192, 512)
        ],
    }
    return JsonResponse(fields, content_type="application/manifest+json")


def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("images/icon-192.png"))
