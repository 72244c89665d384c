from django import template
from django.utils import timezone

from arena.models import Event
from arena.pricing import Price
from hitblow_site.base.templatetags.figures import redraw_at

register = template.Library()


@register.simple_tag(takes_context=True)
def price_now(context: template.Context, level: int) -> Price:
    """Reads the events once for a page, however many of its blocks ask."""
    return Price.under(context.render_context.setdefault("live_events", Event.objects.live(timezone.now())), level)


@register.simple_tag
def until_events_change() -> str:
    """Has the page's live parts redrawn when the next event starts or ends, since prices and lists change then."""
    moment = Event.objects.next_change(timezone.now())
    return redraw_at(moment) if moment else ""
