from django.urls import path

from games import api
from games.views import board, review

urlpatterns = [
    path("games/new/", board.new, name="new_game"),
    path("games/<game_id>/", board.board, name="game"),
    path("games/<game_id>/review/", review.show, name="review"),
    path("api/player/", api.player),
    path("api/games/", api.create),
    path("api/games/<game_id>/", api.show),
    path("api/games/<game_id>/guesses/", api.guess),
    path("api/games/<game_id>/secret/", api.secret),
    path("api/games/<game_id>/resign/", api.resign),
    path("api/games/<game_id>/abort/", api.abort),
    path("api/games/<game_id>/hint/", api.hint),
    path("api/games/<game_id>/ending/", api.show_ending),
    path("api/games/<game_id>/arrive/", api.arrive),
]
