from django.urls import path

from games.engine import SECRET, SHARED
from games.practice import views

urlpatterns = [
    path("digits/", views.choose_digits, name="digits"),
    path("cpu/", views.choose_cpu, {"variant": SHARED}, name="cpu"),
    path("cpu/secret/", views.choose_cpu, {"variant": SECRET}, name="secret_duel"),
]
