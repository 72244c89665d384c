from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def untranslated(text: str) -> SafeString:
    """Keeps a name or an ID inside a sentence from a browser's translator, which would take it for a word."""
    return format_html('<span translate="no">{}</span>', text)
