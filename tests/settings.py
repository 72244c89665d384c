"""For the pytest process. It never sees a real site's data; TEST_DATABASE_URL moves it to PostgreSQL."""

import os

from hitblow_site.environment import use_throwaway_site

use_throwaway_site()
for name in [name for name in os.environ if name.startswith("HITBLOW_") or name in ("DEBUG", "TIME_ZONE")]:
    if name != "HITBLOW_DATA_DIR":
        del os.environ[name]
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from tests.server_settings import *  # noqa: E402, F403
from tests.server_settings import DATA_DIR, DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, so that threads and server processes can share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
else:
    # The flush after a test can deadlock with a server's ticker. This makes the ticker, which retries, give way.
    DATABASES["default"]["OPTIONS"]["options"] = "-c deadlock_timeout=15s"
