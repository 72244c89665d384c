from django.apps import AppConfig


class OverviewConfig(AppConfig):
    name = "hitblow_site.pages.overview"
