"""Prices past wins again after an event has been edited."""

from collections.abc import Container

from django.core.exceptions import PermissionDenied
from django.db.models import Max, Min, Q
from django.template.defaultfilters import pluralize

from arena import awards
from arena.models import Award, Event
from arena.pricing import Price


def mispriced(event: Event) -> list[tuple[Award, Price]]:
    """The awards that `event` has priced, or should have, and whose price by today's terms is another."""
    covered = Q(awarded_at__gte=event.starts_at, awarded_at__lt=event.ends_at, level__in=event.levels)
    wins = Award.objects.filter(Q(event=event) | covered).order_by("pk")
    span = wins.aggregate(first=Min("awarded_at"), last=Max("awarded_at"))
    events = list(Event.objects.live_between(**span)) if span["first"] else []
    found = []
    for award in wins.iterator():
        price = Price.under((each for each in events if each.starts_at <= award.awarded_at < each.ends_at), award.level)
        if award.event_id == event.pk:
            wrong = (price.event, price.points) != (event, award.points)
        else:
            # The players of a deleted event keep their points, unless this one pays more.
            wrong = price.event == event and (award.event_id is not None or price.points > award.points)
        if wrong:
            found.append((award, price))
    return found


def reprice(event: Event, not_upward: Container[int] = ()) -> str:
    """Corrects the mispriced awards, and returns a line for the staff log, or "" if there were none.

    The awards of the players in `not_upward` can fall but not rise, so that staff gain nothing from their own edit,
    nor from their own mistake. Each award is committed by itself: if this is cut short, running it again finishes it.
    """
    wrong = mispriced(event)
    due = [(award, price) for award, price in wrong if award.user_id not in not_upward or price.points <= award.points]
    for award, price in due:
        awards.set_price(award, price)
    done = f"Re-priced {len(due)} award{pluralize(due)}, with this event at ×{event.multiplier}." if due else ""
    if len(due) == len(wrong):
        return done
    held = f"staff’s own awards that would rise ({len(wrong) - len(due)}) need a superuser who did not win them"
    if not due:
        raise PermissionDenied(held)
    return f"{done} Left unchanged: {held}."
