from django.urls import include, path, re_path

from accounts.views import friends, mailed_links, settings

urlpatterns = [
    path("accounts/settings/", settings.settings, name="settings"),
    path("accounts/delete/", settings.close, name="close_account"),
    # These three stand in front of allauth's views at the same addresses.
    path("accounts/email/", mailed_links.ChangeAddress.as_view()),
    path("accounts/password/reset/", mailed_links.ResetPassword.as_view()),
    re_path(r"^accounts/confirm-email/(?P<key>[-:\w]+)/$", mailed_links.ConfirmAddress.as_view()),
    path("accounts/", include("allauth.urls")),
    path("preferences/", settings.set_preferences, name="preferences"),
    path("friends/", friends.overview, name="friends"),
    path("friends/change/", friends.change, name="change_friend"),
    path("report/<path:name>/", friends.report, name="report"),
]
