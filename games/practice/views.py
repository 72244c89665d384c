from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import Player
from games.engine.cpu import Level
from games.levels import levels_for
from games.practice.ladder import ladder_of


@never_cache
@require_safe
def choose_digits(request: HttpRequest) -> HttpResponse:
    return render(request, "practice/digits.html", {"levels": levels_for(Player.of(request))})


@never_cache
@require_safe
def choose_cpu(request: HttpRequest) -> HttpResponse:
    styles = {
        Level.EASY: _("Forgets clues, as a beginner does."),
        Level.NORMAL: _("Always guesses a code that could be the answer."),
        Level.HARD: _("Picks the best of the codes that could be the answer."),
        Level.MASTER: _("Also picks guesses for what they keep from you."),
    }
    ladder = ladder_of(Player.of(request))
    levels = [(rung, styles[Level(rung.level)]) for rung in ladder.rungs]
    context = {"ladder": ladder, "levels": levels, "offered": ladder.next or ladder.beaten}
    return render(request, "practice/cpu.html", context)
