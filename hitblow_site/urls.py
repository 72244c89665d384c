from typing import Any

from django.contrib import admin
from django.urls import include, path, re_path

from arena.consumers import EventSocket
from arena.races.consumers import RaceSocket
from games.matches.consumers import LobbySocket, TableSocket
from hitblow_site.base.realtime.sockets import UnknownPath
from hitblow_site.base.web import errors

urlpatterns = [
    path("", include("games.urls")),
    path("", include("games.daily.urls")),
    path("", include("games.practice.urls")),
    path("", include("games.codes.urls")),
    path("", include("games.training.puzzles.urls")),
    path("", include("games.matches.urls")),
    path("", include("games.training.mistakes.urls")),
    path("", include("arena.urls")),
    path("", include("arena.races.urls")),
    path("", include("hitblow_site.pages.urls")),
    path("", include("accounts.urls")),
    path("admin/", admin.site.urls),
]

socket: Any = re_path  # its stubs know only HTTP views
socket_patterns = [
    socket(r"^ws/games/(?P<game_id>[0-9A-Za-z]+)/$", TableSocket.as_asgi()),
    socket(r"^ws/races/(?P<race_id>[0-9A-Za-z]+)/$", RaceSocket.as_asgi()),
    socket(
        r"^ws/events/(?P<event_id>[0-9]{1,18})/(?P<who>everyone|friends)/(?P<page>[1-9][0-9]{0,6})/$",
        EventSocket.as_asgi(),
    ),
    socket(r"^ws/lobby/$", LobbySocket.as_asgi()),
    socket("", UnknownPath.as_asgi()),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler429 = errors.too_many_requests
handler500 = errors.server_error
