from django.urls import path

from games.training.mistakes import api, views

urlpatterns = [
    path("mistakes/", views.worst_first, name="mistakes"),
    path("mistakes/<game_id>/<int:seat>/<int:number>/", views.retry, name="retry"),
    path("api/mistakes/", api.next_position),
    path("api/mistakes/<game_id>/<int:seat>/<int:number>/", api.answer),
]
