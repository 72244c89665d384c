"""The `hitblow` command: manage.py under another name."""

import os
import sys

from django.core.management import execute_from_command_line

from hitblow_site.environment import use_throwaway_site


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hitblow_site.settings")
    # Settings are read before any command runs, so what a command needs of them is arranged here.
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    if command in ("serve", "demo", "collectstatic"):
        os.environ.setdefault("HITBLOW_HASHED_STATIC", "on")
    if command == "demo":
        use_throwaway_site()
    execute_from_command_line()
