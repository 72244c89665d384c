from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = "Players"
    staff_permissions = {"Moderators": ["view_user", "moderate_user", "view_report", "change_report"]}
