"""An account's record at each Arena level."""

from collections.abc import Sequence
from typing import Any

from arena.models import LevelRecord
from hitblow_site.base.db.compiled import Compiled, Param
from hitblow_site.pages.profile.subject import Subject

_LEVELS = Compiled(
    LevelRecord.objects.filter(user=Param("user"), best__isnull=False)
    .order_by("level")
    .values_list("level", "best", "mean")
)


def read(subject: Subject) -> list[Sequence[Any]]:
    """The level, the fewest guesses and the recent mean, for each level that has been won."""
    return _LEVELS.rows(user=subject.player.user_id) if subject.player.user_id else []
