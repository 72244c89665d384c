from django.apps import AppConfig


class MistakesConfig(AppConfig):
    name = "games.training.mistakes"
