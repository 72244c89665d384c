from django.urls import path

from games import api
from games.views import board, daily, review

urlpatterns = [
    path("digits/", board.choose_digits, name="digits"),
    path("cpu/", board.choose_cpu, name="cpu"),
    path("daily/", daily.today, name="daily"),
    path("daily/<day>/", daily.results, name="daily_results"),
    path("games/new/", board.new, name="new_game"),
    path("games/<game_id>/", board.board, name="game"),
    path("games/<game_id>/review/", review.show, name="review"),
    path("api/games/", api.create),
    path("api/games/<game_id>/", api.show),
    path("api/games/<game_id>/guesses/", api.guess),
    path("api/games/<game_id>/resign/", api.resign),
    path("api/games/<game_id>/abort/", api.abort),
    path("api/games/<game_id>/hint/", api.hint),
    path("api/games/<game_id>/arrive/", api.arrive),
]
