from django.urls import path

from arena.races import api
from arena.races.views import races, sprints, tournaments

urlpatterns = [
    path("races/", races.index, name="races"),
    path("races/<race_id>/", races.show, name="race"),
    path("races/<race_id>/screen/", races.screen, name="race_screen"),
    path("races/<race_id>/results.csv", races.download, name="race_results"),
    path("sprint/", sprints.index, name="sprint"),
    path("tournaments/", tournaments.results, name="past_tournaments"),
    path("api/sprint/", api.sprint),
    path("api/races/", api.create),
    path("api/races/<race_id>/", api.show),
    path("api/races/<race_id>/join/", api.join),
    path("api/races/<race_id>/leave/", api.leave),
    path("api/races/<race_id>/next/", api.next_game),
    path("api/races/<race_id>/start/", api.start),
    path("api/races/<race_id>/end/", api.end),
    path("api/races/<race_id>/lock/", api.lock),
    path("api/races/<race_id>/remove/", api.remove),
    path("api/races/<race_id>/again/", api.again),
]
