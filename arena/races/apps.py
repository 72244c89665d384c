from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "arena.races"
    staff_permissions = {
        "Moderators": ["view_race", "view_entrant", "view_edition", "view_sprint", "moderate_race"],
        "Event managers": ["view_tournament", "add_tournament", "change_tournament", "view_edition"],
    }
