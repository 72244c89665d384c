from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class BaseConfig(AppConfig):
    name = "hitblow_site.base"

    def ready(self) -> None:
        """Each app's `jobs` module registers its ticker jobs, and its `receivers` module its signal handlers."""
        autodiscover_modules("jobs", "receivers")
