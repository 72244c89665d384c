from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"
    staff_permissions = {"Moderators": ["view_game", "view_seat"]}
