from django.apps import AppConfig


class PagesConfig(AppConfig):
    name = "hitblow_site.pages"
    verbose_name = "Contact"
    staff_permissions = {"Moderators": ["view_message", "change_message"]}
