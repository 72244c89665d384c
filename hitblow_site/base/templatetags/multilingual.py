from django import template
from django.utils.html import format_html

from hitblow_site.base.db.multilingual import Text

register = template.Library()


@register.filter
def with_lang(text: str) -> str:
    """Marks the language of what staff wrote, where it is known, for fonts and screen readers."""
    if isinstance(text, Text) and text.language:
        return format_html('<span lang="{}">{}</span>', text.language, text)
    return text
