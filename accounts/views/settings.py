from allauth.mfa.models import Authenticator
from django.contrib import admin, auth, messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import notices, preferences
from accounts.closing import close_account
from accounts.forms import CloseAccountForm, NameForm, PreferencesForm
from accounts.models import User
from accounts.players import SignedInRequest
from accounts.proof import proof_required
from hitblow_site.base.web import limits
from hitblow_site.base.web.navigation import back
from hitblow_site.base.web.refusals import BadInput, Link, NotAllowed


@login_required
def settings(request: SignedInRequest) -> HttpResponse:
    # A copy, or a name that was refused would show in this page's header.
    users = User.objects.annotate(has_two_step=Exists(Authenticator.objects.filter(user=OuterRef("pk"))))
    form = NameForm(request.POST or None, instance=users.get(pk=request.user.pk))
    if form.is_valid():
        try:
            if form.has_changed():
                _rename(form.instance)
        except IntegrityError:
            form.add_error("username", _("That name is taken."))
        else:
            messages.success(request, _("Your name is saved."))
            return redirect("settings")
    return render(request, "accounts/settings.html", {"form": form})


@transaction.atomic
def _rename(user: User) -> None:
    limits.spend("renames", user.pk)
    user.must_rename = False
    user.save(update_fields=["username", "must_rename"])


@require_POST
def set_preferences(request: HttpRequest) -> HttpResponse:
    form = PreferencesForm(request.POST)
    if not form.is_valid():
        raise BadInput(_("The site does not have that language or theme."))
    response = back(request, "home")
    preferences.remember(request, response, form.choices())
    return response


@login_required
def close(request: SignedInRequest) -> HttpResponse:
    if request.user.is_staff:  # their entries in the staff log would go with them
        raise NotAllowed(_("A staff account is deleted by a superuser, in the admin."))
    # The form itself asks for the password, of those who have one.
    return _close(request) if request.user.has_usable_password() else proof_required(_close)(request)


def _close(request: SignedInRequest) -> HttpResponse:
    form = CloseAccountForm(request.user, request.POST or None)
    if form.is_bound:
        limits.spend("account_deletions", request.user.pk)
    if not form.is_valid():
        return render(request, "accounts/close.html", {"form": form})
    close_account(request.user)
    notices.tell(request, request.user, "account_closed")
    auth.logout(request)
    messages.success(request, _("Your account has been deleted."))
    return redirect("home")


def admin_login(request: HttpRequest) -> HttpResponse:
    """The admin sends here whoever is not staff. A player who is signed in is told why, and how to go on."""
    if request.user.is_authenticated and not request.user.is_staff:
        sign_out = reverse("account_logout", query={"next": reverse("admin:index")})
        message = _("These pages are for staff, and you are signed in as a player.")
        raise NotAllowed(message, way_on=Link(_("Use another account"), sign_out))
    return admin.site.login(request)
