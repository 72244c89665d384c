"""An open browser is not enough to take an account or its data: the player must have just shown who they are."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.internal.flows.reauthentication import is_reauthentication_required
from allauth.core.exceptions import ReauthenticationRequired
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext as _

from hitblow_site.base.web.refusals import Link, NotAllowed


def needs_proof(request: HttpRequest) -> bool:
    return is_reauthentication_required(request, app="allauth.account")


def proof_required(view: Callable[..., Any]) -> Callable[..., HttpResponse]:
    """Asks for the password, or a mailed code, before the page is shown.

    allauth alone would keep an unproved form and send it after the next proof. A stranger could leave one waiting
    for the owner to come back, so such a form is dropped.
    """

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not needs_proof(request):
            return view(request, *args, **kwargs)
        if request.method == "POST":
            return HttpResponseRedirect(request.get_full_path())
        if not get_adapter(request).get_reauthentication_methods(request.user):
            way_on = Link(_("Set a password"), reverse("account_reset_password"))
            raise NotAllowed(_("To do that, first set a password with a link that we mail to you."), way_on=way_on)
        raise ReauthenticationRequired

    return guarded
