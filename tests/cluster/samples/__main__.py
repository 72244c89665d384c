import os
import tomllib

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from tests.cluster.samples import FOLDER, SECRET_KEY

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throwaway SQLite file
django.setup()
settings.SECRET_KEY = SECRET_KEY
call_command("migrate", verbosity=0)

from tests.cluster.samples.contents import populate  # noqa: E402  (it needs the apps loaded)

populate()
# Not the installed version, which may be stale and would then overwrite a released sample.
project = tomllib.loads((FOLDER.parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
target = FOLDER / f"{project['version']}.sql"
target.write_text("\n".join(connection.connection.iterdump()) + "\n", encoding="utf-8")
print(f"Wrote {target}")
