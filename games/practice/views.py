from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.engine import LEVELS
from games.engine.cpu import Level
from games.models import CPU_LEVELS


@require_safe
def choose_digits(request: HttpRequest) -> HttpResponse:
    return render(request, "practice/digits.html", {"levels": LEVELS})


@require_safe
def choose_cpu(request: HttpRequest) -> HttpResponse:
    styles = {
        Level.EASY: _("Forgets clues, as a beginner does."),
        Level.NORMAL: _("Always guesses a code that could be the answer."),
        Level.HARD: _("Picks the best of the codes that could be the answer."),
        Level.MASTER: _("Also picks guesses for what they keep from you."),
    }
    levels = [(level, CPU_LEVELS[level], style) for level, style in styles.items()]
    return render(request, "practice/cpu.html", {"levels": levels})
