from django.conf import settings
from django.utils import timezone

from hitblow_site.base.background.ticker import HOUR, MINUTE, every
from hitblow_site.pages.contact import forward
from hitblow_site.pages.models import Message


@every(5 * MINUTE)
def mail_waiting_messages() -> None:
    for message in Message.objects.filter(mailed=False, closed=False).order_by("pk")[:50]:
        if not forward(message):
            break


@every(HOUR)
def forget_old_messages() -> None:
    Message.objects.filter(created_at__lt=timezone.now() - settings.MESSAGE_RETENTION).delete()
