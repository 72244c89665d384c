from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "arena.races"
    staff_permissions = {"Moderators": ["view_race", "view_entrant", "moderate_race"]}
