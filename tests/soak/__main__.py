"""Some fifty players in every mode play on while the site's processes, PostgreSQL and Redis are killed, frozen and
restarted. Then the database is checked against what they saw. It starts all of these itself, on loopback."""

import argparse
import os
import signal
import sys

import django

parser = argparse.ArgumentParser("python -m tests.soak", description=__doc__)
parser.add_argument("--seed", type=int, default=1, help="fixes the faults and their lengths (default: 1)")
parser.add_argument("--faults", type=int, default=200, help="default: 200")
parser.add_argument("--minutes", type=float, default=40, help="after which no new fault begins (default: 40)")
options = parser.parse_args()

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # which never sees a real site's data
django.setup()
signal.signal(signal.SIGTERM, signal.default_int_handler)  # cleans up as Ctrl-C does

from tests.soak.run import soak  # noqa: E402  (it needs the apps loaded)

sys.exit(0 if soak(**vars(options)) else 1)
