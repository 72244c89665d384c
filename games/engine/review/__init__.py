"""A game gone over guess by guess: what was known, what was best, and how much was skill or luck."""

from games.engine.review.report import Forecast, GuessReview, Review, SeatReview, Verdict
from games.engine.review.reviewing import review, review_instead, review_position

__all__ = ["Forecast", "GuessReview", "Review", "SeatReview", "Verdict", "review", "review_instead", "review_position"]
