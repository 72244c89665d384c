"""What the demo's staff have written: a live event, a weekly one, and an announcement."""

from datetime import timedelta

from django.utils import timezone

from arena import weekly
from arena.models import Event
from hitblow_site.pages.models import Bulletin


def add_events() -> None:
    now, day = timezone.now().replace(minute=0, second=0, microsecond=0), timedelta(days=1)
    Event.objects.create(
        name="Double Days",
        description="Every Arena win counts twice.",
        language="en",
        translations={
            "ja": {"name": "ポイント2倍デー", "description": "アリーナの勝利ポイントが2倍になります。"},
            "zh-hans": {"name": "双倍积分日", "description": "竞技场每场胜利都得双倍积分。"},
            "zh-hant": {"name": "雙倍積分日", "description": "競技場每場勝利都得雙倍積分。"},
            "ko": {"name": "포인트 2배 데이", "description": "아레나 승리 포인트가 2배가 돼요."},
        },
        multiplier=2,
        starts_at=now,
        ends_at=now + 2 * day,
    )
    later = {"starts_at": now + 5 * day, "ends_at": now + 6 * day}
    weekly.repeat_weekly(Event.objects.create(name="Deep End", multiplier=5, lowest_level=7, **later))


def add_bulletin() -> None:
    now = timezone.now()
    Bulletin.objects.create(
        name="A tournament every day",
        description="Five minutes, and trophies for the first three.",
        language="en",
        translations={
            "ja": {"name": "毎日、大会を開催中", "description": "5分間の勝負です。上位3人はトロフィーを獲得できます。"},
            "zh-hans": {"name": "每天都有锦标赛", "description": "限时 5 分钟，前三名可获得奖杯。"},
            "zh-hant": {"name": "每天都有錦標賽", "description": "限時 5 分鐘，前三名可獲得獎盃。"},
            "ko": {"name": "매일 열리는 대회", "description": "5분 승부, 상위 3명에게 트로피를 드려요."},
        },
        link="/races/#tournaments",
        starts_at=now,
        ends_at=now + timedelta(days=7),
    )
