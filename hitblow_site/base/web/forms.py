"""What every form shares: its markup, and acting once when it is sent twice."""

import time
from collections.abc import Callable
from typing import TypeVar

from django.core.cache import cache
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_http_methods

from hitblow_site.base.web.slow_work import SlowPool

Result = TypeVar("Result")

REPEAT_SECONDS = 10
"""How long after an action the same form still counts as a second tap."""
LONGEST_ACTION_SECONDS = 30
"""After this, a repeat stops waiting for a process that may have died."""

REPEATS = SlowPool("repeat", threads=16, backlog=48)

page_with_a_form = require_http_methods(["GET", "HEAD", "POST"])


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"


def do_once(request: HttpRequest, what: str, action: Callable[[], Result]) -> Result:
    """Runs `action`, unless the same form has just done `what`. A repeat waits for the first, and gets its result.

    An action that raises or returns None has done nothing, so the repeat tries for itself.
    """
    form = (what, request.user.pk, request.get_full_path(), sorted(request.POST.lists()))
    key = "once:" + salted_hmac("once", ascii(form), algorithm="sha256").hexdigest()  # a form may hold a password
    while not cache.add(key, [], LONGEST_ACTION_SECONDS):
        done: list[Result] | None = cache.get(key)
        if done:
            return done[0]
        REPEATS.run(time.sleep, 0.05)
    result = None
    try:
        result = action()
    finally:
        if result is None:
            cache.delete(key)
        else:
            cache.set(key, [result], REPEAT_SECONDS)
    return result
