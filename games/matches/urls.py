from django.urls import path

from games.matches import api, views

urlpatterns = [
    path("play/", views.play, name="play"),
    path("rooms/", views.open_room, name="open_room"),
    path("rooms/<code>/", views.room, name="room"),
    path("rooms/<code>/close/", views.close_room, name="close_room"),
    path("api/lobby/", api.show_lobby),
    path("api/rooms/", api.open_room),
    path("api/rooms/<code>/join/", api.join_room),
    path("api/rooms/<code>/dismiss/", api.dismiss_room),
]
