from datetime import timedelta
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import logins, nicknames
from accounts.players import Player, require_user
from arena.races import entries, hosting, listing, playing, scoring, spreadsheet, sprints
from arena.races.models import LONGEST_NAME, MINUTES, Entrant, Kind, Race, Sprint
from arena.races.refusals import RaceNotOver, StruckOut
from arena.races.standings import Standings
from arena.races.views.sprints import about_sprint
from games.models import Game
from games.views.board import board_context
from hitblow_site.base.web.forms import do_once, page_with_a_form
from hitblow_site.base.web.paging import part_of
from hitblow_site.base.web.payload import one_of
from hitblow_site.base.web.qr import qr_code, svg_of
from hitblow_site.base.web.refusals import Refusal, SignInRequired

BOARD_BEFORE_START = timedelta(seconds=10)
"""An entrant's page turns into the board this early, so that no page loads while the clock runs."""

LATEST_RESULTS = 1


@never_cache
@page_with_a_form
def index(request: HttpRequest) -> HttpResponse:
    form, problem = {"name": "", "kind": Kind.COLORS, "minutes": "5"} | request.POST.dict(), None
    if request.method == "POST":
        try:
            return redirect(do_once(request, "race", lambda: _open_race(request, form).get_absolute_url()))
        except SignInRequired:
            return redirect_to_login(request.path)
        except Refusal as refusal:
            problem = refusal
    player = Player.of(request)
    context = {
        "tournaments": listing.coming(),
        "entered": set(Entrant.objects.of(player).standing().filter(race__over=False).values_list("race", flat=True)),
        "latest": listing.past()[:LATEST_RESULTS],
        "open_race": sprints.open_race(player),
        "best": Sprint.objects.of(player).best(),
        "form": form,
        "problem": problem,
        "kinds": Kind.choices,
        "lengths": MINUTES,
        "longest_name": LONGEST_NAME,
        "own_races": part_of(_races_of(player), request, "page"),
    }
    return render(request, "races/index.html", context, status=problem.status if problem else 200)


@never_cache
@page_with_a_form
def show(request: HttpRequest, race_id: str) -> HttpResponse:
    """The lobby, the standings and the results, or the board for someone who is racing. ?watch leaves the board."""
    race, problem = entries.find(race_id), None
    if request.method == "POST":
        try:
            entries.join_from(request, race, request.POST.get("nickname", ""))
            return redirect(race)
        except Refusal as refusal:
            problem = refusal
    player = Player.of(request)
    entrant = race.entrants.of(player).first()
    context = _live(request, race) | (about_sprint(race, player) if race.is_sprint else {})
    if entrant and not entrant.struck and _is_on(race) and "watch" not in request.GET:
        game = playing.shown_game(race, entrant)
        context |= board_context(game, player) | {"dealt": not game._state.adding}
        return render(request, "races/board.html", context)
    context |= {
        "entrant": entrant,
        "barred": _why_not(race, player, entrant, had_account="was-signed-in" in request.GET),
        "problem": problem,
        "nickname": request.POST.get("nickname", nicknames.last(request)),
        "qr": race.hosted_by(player) and qr_code(request, context["link"]),
        "games": [(game, scoring.points_for(game)) for game in _games_of(entrant)] if entrant and race.over else [],
    }
    template = "races/sprint.html" if race.is_sprint else "races/race.html"
    return render(request, template, context, status=problem.status if problem else 200)


@never_cache
@require_safe
def screen(request: HttpRequest, race_id: str) -> HttpResponse:
    context = _live(request, entries.find(race_id))
    context |= {"qr": svg_of(context["link"]), "reachable": bool(qr_code(request, context["link"]))}
    return render(request, "races/screen.html", context)


@never_cache
@require_safe
def download(request: HttpRequest, race_id: str) -> HttpResponse:
    race = hosting.require_host(entries.find(race_id), Player.of(request))
    if not race.over:
        raise RaceNotOver(race.pk)
    name = f"race-{timezone.localtime(race.starts_at or race.created_at):%Y-%m-%d-%H%M}.csv"
    response = HttpResponse(spreadsheet.results(Standings.of(race.pk)), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(as_attachment=True, filename=name))
    return response


def _open_race(request: HttpRequest, form: dict[str, Any]) -> Race:
    kind, minutes = one_of("kind", form["kind"], Kind.values), one_of("minutes", form["minutes"], [*map(str, MINUTES)])
    return hosting.open_race(require_user(request), kind, int(minutes), form["name"])


def _races_of(player: Player) -> QuerySet[Race]:
    """Those that the player hosts or is in, the unfinished first. Sprints would crowd them out."""
    theirs = Q(pk__in=Entrant.objects.of(player).standing().values("race"))
    if player.user_id:
        theirs |= Q(pk__in=Race.objects.filter(host=player.user_id).values("pk"))
    listed_above = Q(over=False, tournament__isnull=False)
    races = Race.objects.filter(theirs, is_sprint=False).exclude(listed_above | Q(over=True, starts_at=None))
    return races.select_related("tournament").order_by("over", "-created_at")


def _live(request: HttpRequest, race: Race) -> dict[str, Any]:
    """What every page needs to follow a race."""
    return {
        "race": race,
        "shown": Standings.of(race.pk).seen_by(Player.of(request)),
        "link": request.build_absolute_uri(race.get_absolute_url()),
    }


def _is_on(race: Race) -> bool:
    return not race.over and race.starts_at is not None and race.starts_at - BOARD_BEFORE_START <= timezone.now()


def _why_not(race: Race, player: Player, entrant: Entrant | None, had_account: bool) -> Refusal | None:
    """What keeps this visitor from playing, if anything does."""
    if entrant:
        return StruckOut(entrant.struck) if entrant.struck else None
    if had_account and not player.user_id and not race.over:  # joining as a guest would leave their points behind
        return logins.signed_out()
    try:
        entries.require_open_to(race, player)
    except Refusal as refusal:
        return refusal
    return None


def _games_of(entrant: Entrant) -> QuerySet[Game]:
    """Without the code that the clock cut off before a guess was made."""
    return Game.objects.filter(round__entrant=entrant).exclude(codes="", reason="aborted").order_by("round__number")
