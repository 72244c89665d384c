import os
from importlib.metadata import version

import django
from django.core.management import call_command
from django.db import connection

from tests.cluster.samples import FOLDER

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throwaway SQLite file
django.setup()
call_command("migrate", verbosity=0)

from tests.cluster.samples.contents import populate  # noqa: E402  (it needs the apps loaded)

populate()
target = FOLDER / f"{version('hitblow')}.sql"
target.write_text("\n".join(connection.connection.iterdump()) + "\n", encoding="utf-8")
print(f"Wrote {target}")
