import re
from typing import cast

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import friends, presence
from accounts.players import SignedInRequest, find_user
from games import formats, store
from games.matches import lobby, room_ids, rooms
from games.matches.models import TURN_CHOICES, Room
from games.matches.ratings import rating_of
from games.matches.refusals import NotFriends, OwnRoom, RoomChanged
from games.matches.seating import live_match_of
from hitblow_site.base.web.limits import address_of
from hitblow_site.base.web.navigation import back, offer_way_on, refusals_as_messages
from hitblow_site.base.web.paging import part_of
from hitblow_site.base.web.payload import one_of
from hitblow_site.base.web.qr import qr_code
from hitblow_site.base.web.refusals import BadInput, Link

back_to_play = offer_way_on(Link(gettext_lazy("Play online"), reverse_lazy("play")))


@never_cache
@require_safe
def play(request: HttpRequest) -> HttpResponse:
    """With ?seek, the page joins the queue as it opens. With ?room, it leads to that room."""
    if "seek" in request.GET and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    problem = None
    if "room" in request.GET:
        try:
            return redirect(room_ids.path_for(request.GET["room"]))
        except BadInput as refusal:
            problem = refusal.message
    running = lobby.watchable().order_by("-deadline")
    context = {**lobby.counts(), "running": store.load_many(list(running.values_list("pk", flat=True)[:10]))}
    context["variants"] = formats.usual()
    context["room_problem"] = problem
    if request.user.is_authenticated:
        context |= {
            "rating": rating_of(request.user.pk),
            "link": request.build_absolute_uri("?seek"),
            "room": request.user.rooms.open().first(),
        }
    return render(request, "matches/play.html", context)


@require_POST
@login_required
def open_room(request: SignedInRequest) -> HttpResponse:
    with refusals_as_messages(request):
        seconds = request.POST.get("turn_seconds")
        if seconds is not None:
            one_of("turn_seconds", seconds, list(map(str, TURN_CHOICES)))
        invited = find_user(request.POST["invite"]) if request.POST.get("invite") else None
        key = request.POST.get("format")
        played = formats.BY_KEY[one_of("format", key, list(formats.BY_KEY))] if key else None
        return redirect(rooms.open_room(request.user, int(seconds) if seconds else None, invited, played))
    return redirect("play")


@never_cache
@back_to_play
def by_id(request: HttpRequest, code: str) -> HttpResponse:
    """Where a six-digit ID leads. Only a room needs an account."""
    page = room_ids.other_page(code, request)
    return redirect(page) if page else room(cast(SignedInRequest, request), code)


@login_required
def room(request: SignedInRequest, code: str) -> HttpResponse:
    """A GET changes nothing, since link previews make them too. The page itself posts to join.

    It asks first if the game could be a surprise. An invitation's link names the version of the room that it showed,
    and a plain link promises the default game.
    """
    user = request.user
    room = rooms.find(code, user, address_of(request))
    if game := rooms.match_of(room, user):
        return redirect(game)
    if request.method == "POST":
        seen = _version_in(request.POST)
        try:
            return redirect(rooms.join(room, user, seen))
        except RoomChanged:
            return redirect(f"{room.get_absolute_url()}?version={seen}")
    try:
        rooms.require_joinable(room, user)
    except OwnRoom:
        return _host_page(request, room)
    except NotFriends:
        pass  # the page offers to ask the host
    shown = _version_in(request.GET)
    context = {
        "room": room,
        "changed": shown not in (None, room.version),
        "as_expected": room.format == formats.Format() if shown is None else shown == room.version,
        "relationship": friends.relationship(user, room.host),
    }
    return render(request, "matches/join.html", context)


@require_POST
@login_required
@back_to_play
def close_room(request: SignedInRequest, code: str) -> HttpResponse:
    room = rooms.find(code, request.user, address_of(request))
    with refusals_as_messages(request):
        rooms.dismiss(room, request.user, _version_in(request.POST))
        return back(request, "play")
    return redirect(room)


def _version_in(fields: QueryDict) -> int | None:
    version = fields.get("version", "")
    return int(version) if re.fullmatch("[0-9]{1,9}", version) else None


def _host_page(request: SignedInRequest, room: Room) -> HttpResponse:
    link = request.build_absolute_uri(room.get_absolute_url())
    online = friends.friends_of(request.user).filter(presence.is_online()).order_by("name_key")
    context = {
        "room": room,
        "variants": [room.format if each.variant == room.format.variant else each for each in formats.usual()],
        "link": link,
        "invited_is_playing": room.invited_id and live_match_of(room.invited_id),
        "qr": qr_code(request, link),
        "asking": part_of(friends.asking(request.user), request, "asking"),
        "online_friends": part_of(online, request, "friends"),
    }
    return render(request, "matches/host.html", context)
