from typing import Any

from django import template
from django.template.defaulttags import querystring

from hitblow_site.base.web.paging import Page

register = template.Library()


@register.simple_tag(takes_context=True)
def page_link(context: template.Context, page: Page[Any], step: int) -> str:
    """The query that leads `step` pages on in one list, and leaves the page's other lists where they are."""
    return querystring(context, None, **{page.parameter: page.number + step})
