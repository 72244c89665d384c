from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import Player
from games import formats
from games.engine import Variant
from games.levels import levels_for
from games.practice.ladder import ladder_of
from games.practice.opponents import OPPONENTS


@never_cache
@require_safe
def choose_digits(request: HttpRequest) -> HttpResponse:
    return render(request, "practice/digits.html", {"levels": levels_for(Player.of(request))})


@never_cache
@require_safe
def choose_cpu(request: HttpRequest, variant: Variant) -> HttpResponse:
    opponent, ladder = OPPONENTS[variant], ladder_of(Player.of(request), variant)
    tabs = formats.usual()
    context = {
        "format": next(each for each in tabs if each.variant == variant),
        "tabs": tabs,
        "opponent": opponent,
        "ladder": ladder,
        "levels": [(rung, opponent.levels[rung.level]) for rung in ladder.rungs],
        "offered": ladder.next or ladder.beaten,
    }
    return render(request, "practice/cpu.html", context)
