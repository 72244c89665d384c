"""The real settings, with cheap passwords and short waits. HITBLOW_TEST_SETTINGS overrides more, as JSON."""

import json
import os
from datetime import timedelta

from hitblow_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TICK_SECONDS = 0.2
ANALYSIS_SHARE = 0  # or it would change the figures under a test
HEARTBEAT_LATE = timedelta(seconds=60)  # a busy machine is no outage

for _name, _value in json.loads(os.environ.get("HITBLOW_TEST_SETTINGS", "{}")).items():
    globals()[_name] = timedelta(seconds=_value) if isinstance(globals().get(_name), timedelta) else _value
