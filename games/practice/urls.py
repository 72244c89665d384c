from django.urls import path

from games.practice import views

urlpatterns = [
    path("digits/", views.choose_digits, name="digits"),
    path("cpu/", views.choose_cpu, name="cpu"),
]
