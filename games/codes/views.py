from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import nicknames
from accounts.players import GUEST, Player, spend_limit
from games import start
from games.codes import joining, links
from games.codes.models import SetCode
from games.codes.results import Results, links_of
from games.engine import CLASSIC, LEVELS, REPEATS, Rules
from games.models import Game
from hitblow_site.base.web.forms import do_once, page_with_a_form
from hitblow_site.base.web.paging import part_of
from hitblow_site.base.web.refusals import Refusal


@never_cache
@page_with_a_form
def choose(request: HttpRequest) -> HttpResponse:
    """Sets a code, and lists the player's links. `?back=<id>` answers that code, and starts from its rules."""
    form, player, refusal = request.POST, Player.of(request), None
    answered = SetCode.objects.select_related("user").filter(pk=request.GET.get("back", "")).first()
    rules = answered.rules if answered else CLASSIC

    def create(setter: Player) -> SetCode:
        code = links.create(setter, rules, form.get("code", ""), form.get("nickname", ""))
        if answered and links.send_back(code, answered.pk):
            messages.success(request, _("Your code is beside your result, where the setter can play it."))
        return code

    if request.method == "POST":
        try:
            rules = _chosen_rules(form)
            spend_limit(request, "codes")
            return _send_once(request, create)
        except Refusal as error:
            refusal = error
    context = {
        "rules": rules,
        "in_colors": rules.symbols == CLASSIC.symbols,
        "levels": LEVELS,
        "typed": form.get("code", ""),
        "recipient": answered and Results(answered, player).recipient,
        "page": part_of(links_of(player), request, "page"),
    }
    return _form_page(request, "codes/choose.html", context, refusal)


def _chosen_rules(form: QueryDict) -> Rules:
    if form.get("kind") == "digits":
        return start.digit_rules(form.get("digits", ""))
    return REPEATS if "repeats" in form else CLASSIC


@require_POST
def pass_on(request: HttpRequest) -> HttpResponse:
    """The button on a finished solo game. It asks nothing, so a guest goes by their last nickname if it is free."""
    spend_limit(request, "codes")
    player, game_id = Player.of(request), request.POST.get("game", "")
    try:
        return redirect(links.create_from_game(player, game_id, nicknames.last(request)))
    except (nicknames.NicknameTaken, nicknames.InvalidNickname):
        return redirect(links.create_from_game(player, game_id))


@never_cache
@page_with_a_form
def show(request: HttpRequest, code_id: str) -> HttpResponse:
    """The link itself: an invitation, or the results. Only its form starts a game, so a chat app's preview does not."""
    code, refusal = links.find(code_id), None
    if request.method == "POST":
        try:
            spend_limit(request, "games")
            return _send_once(request, lambda player: joining.join(code, player, request.POST.get("nickname", "")))
        except Refusal as error:
            refusal = error
    results = Results(code, Player.of(request))
    context: dict[str, object] = {"code": code, "results": results, "obstacle": joining.obstacle(code)}
    if not results.visible:
        return _form_page(request, "codes/invitation.html", context, refusal)
    results.mark_seen()
    page = part_of(results.ranked, request, "page")
    context |= {
        "link": request.build_absolute_uri(code.get_absolute_url()),
        "page": page,
        "rows": [(results.rank(attempt), attempt) for attempt in page.rows],
        "own_rank": results.own and results.rank(results.own),
    }
    return _form_page(request, "codes/results.html", context, refusal)


@require_POST
def close(request: HttpRequest, code_id: str) -> HttpResponse:
    links.close(code := links.find(code_id), Player.of(request))
    return redirect(code)


def _send_once(request: HttpRequest, action: Callable[[Player], SetCode | Game]) -> HttpResponse:
    """Acts as the player, and leads to what was made. A second tap gets the first one's result.

    A newcomer's two taps both arrive with no session, so the second takes over the guest that the first became.
    """

    def act() -> tuple[str, str]:
        player = Player.enrol(request)
        return player.guest, action(player).get_absolute_url()

    get_token(request)  # its secret tells one newcomer's browser from another's
    guest, url = do_once(request, request.META["CSRF_COOKIE"], act)
    if guest:
        request.session[GUEST] = guest
        nicknames.remember(request, request.POST.get("nickname") or nicknames.last(request))
    return redirect(url)


def _form_page(
    request: HttpRequest, template: str, context: dict[str, object], refusal: Refusal | None
) -> HttpResponse:
    """Draws a page whose form may have been refused, with the reason and with the nickname as it was typed."""
    context |= {"refusal": refusal, "nickname": request.POST.get("nickname", nicknames.last(request))}
    return render(request, template, context, status=refusal.status if refusal else 200)
