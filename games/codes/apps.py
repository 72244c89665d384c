from django.apps import AppConfig


class CodesConfig(AppConfig):
    name = "games.codes"
    staff_permissions = {"Moderators": ["view_setcode", "change_setcode", "view_attempt", "change_attempt"]}
