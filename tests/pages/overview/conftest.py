from tests.games.daily.conftest import at

__all__ = ["at"]
