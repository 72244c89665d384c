"""Crowds from one address, with rate limits on: sign-ups, sign-ins, 400 players at once, exports and a race.

Each scenario gets a fresh site on loopback. The command exits with 1 if a target is missed.
"""

import argparse
import asyncio
import os
import signal
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # which never sees a real site's data
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
django.setup()
signal.signal(signal.SIGTERM, signal.default_int_handler)  # cleans up as Ctrl-C does

from tests.bench.crowds.scenarios import SCENARIOS  # noqa: E402  (these need the apps loaded)
from tests.bench.crowds.site import DATABASES, Site  # noqa: E402
from tests.bench.stage import machine  # noqa: E402

parser = argparse.ArgumentParser("python -m tests.bench.crowds", description=__doc__)
parser.add_argument("database", nargs="?", choices=DATABASES, help="default: both")
parser.add_argument("--only", choices=SCENARIOS, action="append", help="may be repeated")
options = parser.parse_args()

print(machine())
missed = False
for database in [options.database] if options.database else DATABASES:
    for name in options.only or SCENARIOS:
        with Site(database) as site:
            figures, met = asyncio.run(site.run(SCENARIOS[name]))
        print(f"{database:11}{name:10}{'met' if met else 'MISSED':8}{figures}", flush=True)
        missed |= not met
sys.exit(missed)
