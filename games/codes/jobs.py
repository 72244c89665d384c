from django.conf import settings
from django.utils import timezone

from games.codes import ownership
from hitblow_site.base.background.ticker import HOUR, every


@every(HOUR)
def forget_old_setters() -> None:
    ownership.forget_guests(timezone.now() - settings.GUEST_RETENTION)
