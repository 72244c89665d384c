from django.urls import path

from games.training.puzzles import api, views

urlpatterns = [
    path("puzzles/", views.index, name="puzzles"),
    path("puzzles/<key>/", views.shared, name="puzzle"),
    path("api/games/<game_id>/step/", api.take_step),
    path("api/games/<game_id>/steps/", api.known_steps),
]
