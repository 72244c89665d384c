from django.urls import reverse
from django.utils.translation import gettext as _

from hitblow_site.base.web.refusals import Link, NotFound, Refusal


class NoSuchPosition(NotFound):
    def __init__(self, game_id: str) -> None:
        way_on = Link(_("Review"), reverse("review", args=[game_id]))
        super().__init__(_("This game has no such guess to try again."), way_on=way_on)


class PositionInPlay(Refusal):
    code, status = "position_in_play", 409

    def __init__(self, running_id: str) -> None:
        message = _("This position is too like a game that you are playing now. Finish that game first.")
        super().__init__(message, way_on=Link(_("Continue"), reverse("game", args=[running_id])))
