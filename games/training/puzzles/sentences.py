"""A sentence for each of the engine's reasons. games/training/puzzles/wording.py fills them in."""

from django.utils.translation import gettext_lazy as _

# ruff: noqa: E501
# fmt: off
REASONS = {
    # Translators: "things" is "colors" or "digits". "hits" is such as "2 hits", and "places" such as "places 1, 3".
    "no_score": _("Row %(row)s scores nothing, so none of its %(things)s is in the answer."),
    "full_score": _("Row %(row)s has all %(length)s %(things)s, so no other is in the answer."),
    "no_hits": _("Row %(row)s has no hits, so none of its %(things)s is in that place."),
    "no_blows": _("Row %(row)s has no blows, so each of its %(things)s is either in that place or not in the answer."),
    "miss_is_no_blow": _("Row %(row)s has no blows, and misses with %(absent)s. In any other place, that would be a blow."),
    "hits_needed": _("Row %(row)s has %(hits)s, and only %(places)s can still hit. So the row is right there."),
    "hits_found": _("Row %(row)s has %(hits)s, already found in %(places)s. So it has no hit anywhere else."),
    "one_miss": _("Row %(row)s needs %(hits)s from %(places)s, so only one may miss. Moving one of those %(things)s to another of those places would make two miss."),
    "score_found": _("What is placed already earns row %(row)s its whole score. So no open place holds %(absent)s."),
    "places_needed": _("Row %(row)s scores %(total)s in all, and only %(places)s can hold its %(things)s. So nothing else goes there."),
    "places_found": _("Row %(row)s scores %(total)s in all, and only its %(things)s are left for %(places)s. So no other place holds one."),
    "symbols_needed": _("Row %(row)s’s hits and blows add up to %(total)s, and only %(present)s can still earn that. So the answer must have %(present)s."),
    "others_needed": _("Row %(row)s scores %(total)s in all, so the rest of the answer is from outside it. That can only be %(present)s."),
    "blows_found": _("Row %(row)s has %(blows)s, already earned by %(present)s. So each of its other %(things)s is either in that place or not in the answer."),
    "blows_needed": _("Row %(row)s has %(blows)s, and only %(places)s can still make a blow. So only %(things)s from elsewhere in that row go there."),
    "one_place_apart": _("Rows %(row)s and %(last)s differ only in %(places)s, and have equal hits. So neither hits there."),
    "extra_hits": _("Row %(row)s leads row %(last)s by %(extra_hits)s, which only %(places)s can give. So row %(last)s has no hit where they differ."),
    "same_hits": _("Rows %(row)s and %(last)s have equal hits. Where they differ, row %(row)s has none, so row %(last)s has none either."),
    "hits_fill": _("The hits of rows %(row)s and %(last)s only just fit into %(places)s. So one of the two rows is right in each."),
    "use_up": _("Rows %(row)s and %(last)s have nothing possible in common, and together use up all %(length)s %(things)s. So no other is in the answer."),
    "use_up_sharing": _("Rows %(row)s and %(last)s together score %(sum)s from only %(length)s %(things)s. So the answer has %(present)s, which both rows count, and nothing outside them."),
    "extra_symbols": _("Row %(row)s scores %(lead)s more than row %(last)s, which only %(present)s can give. So the answer has that, and nothing that only row %(last)s has."),
    "same_symbols": _("Rows %(row)s and %(last)s score the same in all, and whatever scores in row %(row)s scores in row %(last)s too. That leaves no score for %(absent)s, which the answer cannot have."),
    "too_few": _("Rows %(row)s and %(last)s together score only %(sum)s. To reach %(length)s %(things)s, the answer needs every possible one that neither has, and none that both have."),
    "few_codes": _("With the cells that are left, only %(codes)s can fit row %(row)s."),
    "few_codes_checked": _("With the cells that are left, only %(codes)s can fit %(given)s. Of these, row %(last)s allows only %(fitting)s."),
    "no_fit": _("With the cells that are left, no code that uses a highlighted cell fits %(rows)s."),
}
# fmt: on

TRIAL = _("Any highlighted cell would leave row %(last)s with %(fault)s.")
TRIAL_GIVEN = _("Any code that fits %(given)s and uses a highlighted cell leaves row %(last)s with %(fault)s.")
FAULTS = {
    "hits_under": _("too few hits"),
    "hits_over": _("too many hits"),
    "total_under": _("too few hits and blows"),
    "total_over": _("too many hits and blows"),
}
