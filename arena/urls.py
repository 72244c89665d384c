from django.urls import path

from arena import api, views

urlpatterns = [
    path("arena/", views.levels, name="arena"),
    path("arena/start/", views.start, name="start_arena"),
    path("arena/events/", views.past_events, name="past_events"),
    path("arena/events/<int:event_id>/", views.event, name="event"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("api/arena/", api.start),
    path("api/leaderboard/<name>/", api.leaderboard),
]
