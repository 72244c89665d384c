from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class GamesConfig(AppConfig):
    name = "games"
    staff_permissions = {"Moderators": ["view_game", "view_seat"]}

    def ready(self) -> None:
        """Each app's `modes` module registers the ways to play that it owns."""
        autodiscover_modules("modes")
