"""The pages that ask for a code: as the second step of signing in, and as proof from someone who is signed in."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.stages import LoginStageController
from allauth.account.utils import get_next_redirect_url
from allauth.mfa.base.internal.flows import post_authentication
from allauth.mfa.models import Authenticator
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from accounts import notices
from accounts.mail import with_next
from accounts.models import User
from accounts.players import SignedInRequest
from accounts.two_step import codes
from accounts.two_step.forms import SecondStepForm
from accounts.two_step.guards import SecondStep


@never_cache
def second_step(request: HttpRequest) -> Any:
    """The account may have been suspended, or its two-step sign-in cleared, since the first step."""
    sign_in = with_next(request, reverse("account_login"))
    if request.user.is_authenticated:  # in another tab. The sign-in page sends them on
        return HttpResponseRedirect(sign_in)
    stage = LoginStageController.enter(request, SecondStep.key)
    user = stage and stage.login.user
    if not user or not (app := codes.app_of(user)):
        messages.error(request, _("This step has expired. Please start again."))
        return HttpResponseRedirect(sign_in)
    if not user.is_active:
        stage.abort()
        return get_adapter(request).respond_user_inactive(request, user)
    form = SecondStepForm(app, request.POST or None)
    if not form.is_valid():
        return render(request, "mfa/authenticate.html", {"form": form, "sign_in": sign_in})
    _record(request, user, form.source, as_proof=False)
    return stage.exit()


@never_cache
@login_required
def give_proof(request: SignedInRequest) -> HttpResponse:
    if app := codes.app_of(request.user):
        form = SecondStepForm(app, request.POST or None)
        if not form.is_valid():
            return render(request, "mfa/reauthenticate.html", {"form": form})
        _record(request, request.user, form.source, as_proof=True)
    return HttpResponseRedirect(get_next_redirect_url(request) or reverse("settings"))


def _record(request: HttpRequest, user: User, source: Authenticator, as_proof: bool) -> None:
    """Notes in the session that a code was given. A recovery code's owner is told, as there are few."""
    post_authentication(request, source, reauthenticated=as_proof)
    if source.type == codes.RECOVERY:
        left = len(codes.unused(codes.recovery_of(user)))
        with translation.override(user.language or translation.get_language()):  # that of the page that will show it
            message = ngettext(
                "You have %(count)d recovery code left. You can get new ones in Settings.",
                "You have %(count)d recovery codes left. You can get new ones in Settings.",
                left,
            )
        messages.info(request, message % {"count": left})
        notices.tell(request, user, "recovery_code_used")
