from django.apps import AppConfig


class ArenaConfig(AppConfig):
    name = "arena"
    staff_permissions = {
        "Moderators": ["view_award", "void_award", "view_flag", "change_flag"],
        "Event managers": ["view_event", "add_event", "change_event", "delete_event"],
    }
