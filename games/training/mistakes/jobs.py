from games.training.mistakes import schedule
from hitblow_site.base.background.ticker import HOUR, every


@every(HOUR)
def forget_old_mistakes() -> None:
    schedule.forget_old()
