from django.db.models import Exists, OuterRef

from games.models import Seat
from games.training.puzzles.models import PuzzleRating
from hitblow_site.base.background.ticker import HOUR, every


@every(HOUR)
def forget_erased_guests() -> None:
    """A guest's rating goes once their games have."""
    playing = Seat.objects.exclude(guest="").filter(guest=OuterRef("guest"))
    PuzzleRating.objects.exclude(guest="").exclude(Exists(playing)).delete()
