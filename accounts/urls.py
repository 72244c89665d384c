from allauth.account.views import password_set
from allauth.socialaccount.views import connections
from django.urls import include, path, re_path
from django.views.generic import RedirectView, TemplateView

from accounts.proof import proof_required
from accounts.views import friends, mailed_links, settings, sign_up

urlpatterns = [
    path("accounts/settings/", settings.settings, name="settings"),
    path("accounts/data/", proof_required(TemplateView.as_view(template_name="accounts/data.html")), name="my_data"),
    path("accounts/delete/", settings.close, name="close_account"),
    # These stand in front of Django's and allauth's views at the same addresses.
    path("admin/login/", settings.admin_login),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("accounts/signup/", sign_up.SignUp.as_view()),
    path("accounts/confirm-email/", sign_up.wait_for_mail),
    re_path(r"^accounts/confirm-email/(?P<key>[-:\w]+)/$", mailed_links.ConfirmAddress.as_view()),
    path("accounts/password/reset/", mailed_links.ResetPassword.as_view()),
    path("accounts/reauthenticate/code/", mailed_links.AskForCode.as_view()),
    path("accounts/email/", proof_required(mailed_links.ChangeAddress.as_view())),
    path("accounts/password/set/", proof_required(password_set)),
    path("accounts/3rdparty/", proof_required(connections)),
    path("accounts/2fa/", include("accounts.two_step.urls")),
    path("accounts/", include("allauth.urls")),
    path("preferences/", settings.set_preferences, name="preferences"),
    path("friends/", friends.overview, name="friends"),
    path("friends/change/", friends.change, name="change_friend"),
    path("report/<path:name>/", friends.report, name="report"),
]
