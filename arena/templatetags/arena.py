from django import template
from django.utils import timezone

from arena.pricing import Price
from arena.schedule import Schedule
from hitblow_site.base.templatetags.figures import redraw_at

register = template.Library()


@register.simple_tag(takes_context=True)
def price_now(context: template.Context, level: int) -> Price:
    """Reads the events once for a page, however many of its blocks ask."""
    if "schedule" not in context.render_context:
        context.render_context["schedule"] = Schedule.at(timezone.now())
    return Price.under(context.render_context["schedule"].live, level)


@register.simple_tag
def until_events_change() -> str:
    """Has the page's live parts redrawn when the next event starts or ends, since prices and lists change then."""
    moment = Schedule.at(timezone.now()).next_change
    return redraw_at(moment) if moment else ""
