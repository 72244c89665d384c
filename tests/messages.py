"""`python -m tests.messages` brings the catalogs up to date with the source and compiles them. Needs gettext."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from django.utils.translation import to_locale

import tests.settings

ROOT = Path(__file__).resolve().parent.parent
CATALOGS = ROOT / "hitblow_site" / "locale"
SOURCES = ["hitblow_site", "accounts", "games", "arena", "templates", "static"]
DOMAINS = ["django", "djangojs"]
LANGUAGES = [code for code, _name in tests.settings.LANGUAGES if code != tests.settings.LANGUAGE_CODE]


def catalog_path(folder, language, domain):
    return folder / to_locale(language) / "LC_MESSAGES" / f"{domain}.po"


def extract(scratch):
    """Runs makemessages on a copy of the source in `scratch`, and returns the folder of its merged catalogs."""
    for name in SOURCES:
        shutil.copytree(ROOT / name, scratch / name, ignore=shutil.ignore_patterns("__pycache__", "locale"))
    shutil.copytree(CATALOGS, scratch / "locale")
    shutil.copy(CATALOGS / "borrowed.py", scratch)  # makemessages reads no source in a folder named locale
    command = [sys.executable, "-m", "django", "makemessages", "--no-location", "--no-obsolete", "--no-wrap", "-v0"]
    command += [f"--locale={to_locale(language)}" for language in LANGUAGES]
    # With the site's settings it would write to LOCALE_PATHS, in the checkout.
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    for domain in DOMAINS:
        subprocess.run([*command, f"--domain={domain}"], cwd=scratch, env=environment, check=True)
    return scratch / "locale"


def main():
    if not shutil.which("xgettext"):
        sys.exit("gettext is not installed. On Debian: apt-get install gettext")
    with tempfile.TemporaryDirectory() as scratch:
        fresh = extract(Path(scratch))
        for language in LANGUAGES:
            for domain in DOMAINS:
                text = catalog_path(fresh, language, domain).read_text("utf-8")
                po = catalog_path(CATALOGS, language, domain)
                po.parent.mkdir(parents=True, exist_ok=True)
                po.write_text(re.sub(r'(?m)^"POT-Creation-Date: .*\n', "", text), "utf-8")
                print(po.relative_to(ROOT), end=": ", flush=True)
                subprocess.run(
                    ["msgfmt", "--check-format", "--statistics", "-o", po.with_suffix(".mo"), po], check=True
                )


if __name__ == "__main__":
    main()
