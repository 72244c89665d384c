"""Why a race turns someone down. The words are lazy, because a batch of guesses has no language."""

import math
from datetime import timedelta

from django.urls import reverse, reverse_lazy
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from arena.races.models import Race, Struck
from hitblow_site.base.web.refusals import Link, NotFound, Refusal


class NoSuchRace(NotFound):
    def __init__(self) -> None:
        way_on = Link(_("Races"), reverse_lazy("races"))
        super().__init__(_("There is no such race. Check the link for typos."), way_on=way_on)


class RaceFull(Refusal):
    code, status = "race_full", 409

    def __init__(self) -> None:
        super().__init__(_("This race is full. You can still watch it."))


class RaceLocked(Refusal):
    code, status = "race_locked", 403

    def __init__(self) -> None:
        super().__init__(_("This race is locked, so you cannot join it. You can still watch it."))


class RaceOver(Refusal):
    code, status = "race_over", 409


class RaceNotStarted(Refusal):
    code, status = "race_not_started", 409

    def __init__(self) -> None:
        super().__init__(_("This race has not started yet."))


class RaceNotOver(Refusal):
    code, status = "race_not_over", 403
    heading = _("The race is still on")

    def __init__(self, race_id: str) -> None:
        way_on = Link(_("Back to the race"), reverse("race", args=[race_id]))
        super().__init__(_("Reviews and results come when the race is over."), way_on=way_on)


class NotEntered(Refusal):
    code, status = "not_entered", 403

    def __init__(self) -> None:
        super().__init__(_("You have not joined this race."))


class StruckOut(Refusal):
    code, status = "removed", 403

    def __init__(self, why: str) -> None:
        removed = _("You were removed from this race, and cannot join it again.")
        super().__init__(removed if why == Struck.REMOVED else _("Staff have disqualified you from this race."))


class MustWait(Refusal):
    code, status = "race_wait", 409

    def __init__(self, left: timedelta) -> None:
        seconds = math.ceil(left.total_seconds())
        super().__init__(lazy(_next_code_in, str)(seconds), retry_after=seconds)


def _next_code_in(seconds: int) -> str:
    words = ngettext("Your next code comes in %(count)d second.", "Your next code comes in %(count)d seconds.", seconds)
    return words % {"count": seconds}


def require_not_over(race: Race) -> None:
    if race.over:
        raise RaceOver(_("This race is over.") if race.starts_at else _("This race was called off."))
