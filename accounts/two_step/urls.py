"""These stand in front of every one of allauth's views under accounts/2fa/, and are reversed by its names."""

from django.urls import path

from accounts.two_step import settings_pages, signing_in

urlpatterns = [
    path("", settings_pages.overview, name="mfa_index"),
    path("authenticate/", signing_in.second_step, name="mfa_authenticate"),
    path("reauthenticate/", signing_in.give_proof, name="mfa_reauthenticate"),
    path("totp/activate/", settings_pages.turn_on, name="mfa_activate_totp"),
    path("totp/deactivate/", settings_pages.turn_off, name="mfa_deactivate_totp"),
    path("recovery-codes/", settings_pages.recovery_codes, name="mfa_view_recovery_codes"),
    path("recovery-codes/download/", settings_pages.download, name="mfa_download_recovery_codes"),
    path("recovery-codes/generate/", settings_pages.renew, name="mfa_generate_recovery_codes"),
]
