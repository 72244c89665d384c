from django import template
from django.utils.html import format_html

register = template.Library()


@register.filter
def untranslated(typed: str) -> str:
    """Marks a name or an address inside a sentence, so that a browser's translation leaves it alone."""
    return format_html('<span translate="no">{}</span>', typed)
