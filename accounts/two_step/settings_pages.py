"""Turning two-step sign-in on and off, and the recovery codes. allauth makes each change, and has it mailed."""

from contextlib import suppress
from textwrap import wrap

from allauth.account.utils import get_next_redirect_url
from allauth.mfa.adapter import get_adapter
from allauth.mfa.base.internal.flows import post_authentication
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.flows import generate_recovery_codes
from allauth.mfa.totp.internal.flows import activate_totp, deactivate_totp
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.mail import with_next
from accounts.players import SignedInRequest
from accounts.proof import proof_required
from accounts.two_step import codes
from accounts.two_step.forms import TurnOnForm
from accounts.two_step.guards import code_and_proof_required
from hitblow_site.base.web.qr import svg_of


@login_required
def overview(request: SignedInRequest) -> HttpResponse:
    context = {
        "app": codes.app_of(request.user),
        "left": len(codes.unused(codes.recovery_of(request.user))),
        "required": settings.ADMIN_TWO_STEP and request.user.is_staff,
        "turn_on": with_next(request, reverse("mfa_activate_totp")),
    }
    return render(request, "mfa/index.html", context)


@never_cache
@proof_required
def turn_on(request: SignedInRequest) -> HttpResponse:
    to_codes = HttpResponseRedirect(with_next(request, reverse("mfa_view_recovery_codes")))
    if codes.app_of(request.user):
        if request.method == "POST":
            messages.info(request, _("Two-step sign-in was already on, so nothing was changed."))
        return to_codes
    form = TurnOnForm(request.session, request.POST or None)
    if form.is_valid():
        with suppress(IntegrityError):  # the same form, sent twice at once
            app = activate_totp(request, form)[0]
            codes.use_up(app, form.cleaned_data["code"])
            post_authentication(request, app, reauthenticated=True)
        return to_codes
    link = get_adapter().build_totp_url(request.user, form.secret)
    qr = svg_of.__wrapped__(link)  # past the cache, which is no place for a key
    return render(request, "mfa/turn_on.html", {"form": form, "link": link, "qr": qr, "key": wrap(form.secret, 4)})


@code_and_proof_required
def turn_off(request: SignedInRequest, app: Authenticator) -> HttpResponse:
    if _confirms(request, app):
        deactivate_totp(request, app)
        return redirect("mfa_index")
    required = settings.ADMIN_TWO_STEP and request.user.is_staff
    return render(request, "mfa/turn_off.html", {"replaces": app.pk, "required": required})


@code_and_proof_required
def recovery_codes(request: SignedInRequest, app: Authenticator) -> HttpResponse:
    unused = codes.unused(codes.recovery_of(request.user))
    context = {
        "codes": unused,
        "text": "\n".join(unused),
        "download": with_next(request, reverse("mfa_download_recovery_codes")),
        "onward": get_next_redirect_url(request) or reverse("mfa_index"),
    }
    return render(request, "mfa/recovery_codes.html", context)


@code_and_proof_required
def download(request: SignedInRequest, app: Authenticator) -> HttpResponse:
    if request.method != "POST":  # on the way back from giving proof, whose form would stay under the download
        return HttpResponseRedirect(with_next(request, reverse("mfa_view_recovery_codes")))
    text = "".join(f"{code}\n" for code in codes.unused(codes.recovery_of(request.user)))
    headers = {"Content-Disposition": 'attachment; filename="hitblow-recovery-codes.txt"'}
    return HttpResponse(text, content_type="text/plain", headers=headers)


@code_and_proof_required
def renew(request: SignedInRequest, app: Authenticator) -> HttpResponse:
    present = codes.recovery_of(request.user) or app
    if _confirms(request, present):
        generate_recovery_codes(request)
        messages.success(request, _("These are your new recovery codes. The old ones no longer work."))
        return redirect("mfa_view_recovery_codes")
    return render(request, "mfa/renew.html", {"replaces": present.pk})


def _confirms(request: SignedInRequest, doomed: Authenticator) -> bool:
    """Whether the form was sent, and names what it would destroy. One from a stale page names something older."""
    if request.method != "POST":
        return False
    if request.POST.get("replaces") == str(doomed.pk):
        return True
    messages.error(request, _("This was changed on another page, so nothing was done. Check, and try again."))
    return False
