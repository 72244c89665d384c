import asyncio

from django.conf import settings
from django.utils import timezone

from hitblow_site.base.background import pools
from hitblow_site.base.background.ticker import MINUTE, every
from hitblow_site.pages.overview import counting


@every(MINUTE)
async def count_daily_totals() -> None:
    """Rests between steps, so that catching up on a month leaves the process to live play."""
    while await pools.CHORES.run(counting.step, timezone.now() - counting.DELAY):
        await asyncio.sleep(settings.TICK_SECONDS)
    await pools.CHORES.run(counting.note_recent_guests)
