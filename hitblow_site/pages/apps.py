from django.apps import AppConfig


class PagesConfig(AppConfig):
    name = "hitblow_site.pages"
    verbose_name = "Site"
    staff_permissions = {
        "Moderators": ["view_message", "change_message"],
        "Event managers": ["view_bulletin", "add_bulletin", "change_bulletin", "delete_bulletin"],
    }
