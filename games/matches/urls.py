from django.urls import path

from games.matches import api, views

urlpatterns = [
    path("play/", views.play, name="play"),
    path("rooms/", views.open_room, name="open_room"),
    # An ID may be a pasted link, with slashes of its own.
    path("rooms/<path:code>/close/", views.close_room, name="close_room"),
    path("rooms/<path:code>/", views.by_id, name="room"),
    path("api/lobby/", api.show_lobby),
    path("api/notices/<int:notice_id>/read/", api.read_notice),
    path("api/rooms/", api.open_room),
    path("api/rooms/<path:code>/join/", api.join_room),
    path("api/rooms/<path:code>/dismiss/", api.dismiss_room),
]
