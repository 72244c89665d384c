"""Times as the admin words them and reads them, which is in the site's zone."""

import re
import unicodedata
from datetime import date, datetime, time
from typing import Any

from django import forms
from django.conf import settings
from django.utils import timezone

YEARS = range(2000, 3000)
"""Near either end of the calendar, changing the zone or adding a week overflows."""


def staff_time(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%a %Y-%m-%d %H:%M %Z}"


def zone_note() -> str:
    """For a form that takes times."""
    now = f"{timezone.localtime():%Y-%m-%d %H:%M}"
    return f"Times are in {settings.TIME_ZONE}, where it is now {now}. Players see them in their own time zone."


class DayField(forms.DateField):
    """Also takes full-width digits, and any marks after a leading year, as in 2030/1/5 and 2030. 1. 5."""

    def to_python(self, value: Any) -> date | None:
        if isinstance(value, str):
            value = re.sub(r"^(\d{4})\D+(\d+)\D+(\d+)\D*$", r"\1-\2-\3", _half_width(value))
        return super().to_python(value)

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and value.year not in YEARS:
            raise forms.ValidationError(f"The year must be from {YEARS[0]} to {YEARS[-1]}.")


class ClockField(forms.TimeField):
    def to_python(self, value: Any) -> time | None:
        return super().to_python(_half_width(value) if isinstance(value, str) else value)


class MomentField(forms.SplitDateTimeField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields = [DayField(required=False), ClockField(required=False)]


def _half_width(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip()
