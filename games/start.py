"""Reads a request for a new game, and hands it to the mode that it names."""

from django.utils.translation import gettext as _

from accounts.players import Player
from games.engine import CLASSIC, LEVELS, REPEATS, Rules, digits
from games.models import Game
from games.modes import MODES
from hitblow_site.base.web.payload import Payload, one_of
from hitblow_site.base.web.refusals import BadInput


def new_game(player: Player, mode: str, rules: Rules, fields: Payload) -> Game:
    """For the API and the forms alike. The mode takes what else it needs from `fields`."""
    starters = {each.name: each.start for each in MODES.values() if each.start}
    return starters[one_of("mode", mode, list(starters))](player, rules, fields)


def requested_rules(body: Payload) -> Rules:
    """Four different colors, unless the body says `repeats` or `digits`."""
    repeats = body.get("repeats", bool, False)
    if "digits" not in body:
        return REPEATS if repeats else CLASSIC
    if repeats:
        raise BadInput(_("Digit games have no repeats."))
    return digit_rules(body.get("digits", int))


def digit_rules(level: int | str) -> Rules:
    """The rules of a level as a form or the API names it."""
    if str(level) not in map(str, LEVELS):
        raise BadInput(_("The level must be a whole number from 1 to 10."))
    return digits(int(level))
