from django.urls import path

from games.codes import api, views

urlpatterns = [
    path("codes/", views.choose, name="codes"),
    path("codes/from-game/", views.pass_on, name="code_from_game"),
    path("codes/<code_id>/", views.show, name="code"),
    path("codes/<code_id>/close/", views.close, name="close_code"),
    path("api/codes/", api.create),
    path("api/codes/<code_id>/", api.show),
    path("api/codes/<code_id>/play/", api.play),
    path("api/codes/<code_id>/close/", api.close),
]
