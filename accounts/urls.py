from django.urls import include, path

from accounts.views import friends, settings

urlpatterns = [
    path("accounts/settings/", settings.settings, name="settings"),
    path("accounts/delete/", settings.close, name="close_account"),
    path("accounts/", include("allauth.urls")),
    path("preferences/", settings.set_preferences, name="preferences"),
    path("friends/", friends.overview, name="friends"),
    path("friends/change/", friends.change, name="change_friend"),
    path("report/<path:name>/", friends.report, name="report"),
]
