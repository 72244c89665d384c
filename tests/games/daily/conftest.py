from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone


@pytest.fixture
def at(monkeypatch, settings):
    """Sets the clock to a day of March 2026 in Tokyo, the site's time zone. March 1 is #60."""
    settings.TIME_ZONE = "Asia/Tokyo"

    def at(day, hour=12, minute=0, *, month=3, year=2026):
        moment = datetime(year, month, day, hour, minute, tzinfo=ZoneInfo("Asia/Tokyo")).astimezone(UTC)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return at
