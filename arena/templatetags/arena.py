from django import template
from django.utils import timezone

from arena.models import Event
from arena.pricing import Price

register = template.Library()


@register.simple_tag
def price_now(level: int) -> Price:
    return Price.under(Event.objects.live(timezone.now()), level)
