from functools import partial
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import complete_signup, get_next_redirect_url
from allauth.decorators import rate_limit
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.forms import CorrectAddressForm, SignupForm
from accounts.mail import with_next
from accounts.models import User
from accounts.waiting import WaitingSignUp
from hitblow_site.base.web.forms import do_once


class SignUp(allauth.SignupView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """A second tap finishes the first one's sign-up, because the browser has dropped the first one's answer."""
        form = self.get_form()  # type: ignore[no-untyped-call]
        user_id = do_once(request, "sign up", partial(_make_account, request, form))
        if user_id and (user := User.objects.filter(pk=user_id).first()):
            return complete_signup(request, user, None, get_next_redirect_url(request))
        return super().post(request, *args, **kwargs)


def _make_account(request: HttpRequest, form: SignupForm) -> int | None:
    return form.try_save(request)[0].pk if form.is_valid() and not form.account_already_exists else None


@never_cache
@rate_limit(action="signup")  # type: ignore[untyped-decorator]
def wait_for_mail(request: HttpRequest) -> HttpResponse:
    """Shows the address that awaits confirmation. Its forms mail it again, or correct it."""
    waiting = WaitingSignUp.of(request)
    sign_in = HttpResponseRedirect(with_next(request, reverse("account_login")))
    if waiting and waiting.is_confirmed:
        messages.success(request, _("Your address is confirmed."))
        return sign_in
    form = CorrectAddressForm(initial={"email": waiting and waiting.address})
    if request.method == "POST":
        if not waiting:
            messages.error(request, _("Nothing was sent. Sign in first, to get a new link or correct the address."))
            return sign_in
        if "email" not in request.POST or not waiting.can_be_corrected:
            return waiting.send()
        form = CorrectAddressForm(request.POST)
        if form.is_valid():
            return waiting.send_to(form.cleaned_data["email"])
    return render(request, "account/verification_sent.html", {"waiting": waiting, "form": form})
