from django.urls import path

from games.daily import views

urlpatterns = [
    path("daily/", views.today, name="daily"),
    path("daily/archive/", views.archive, name="daily_archive"),
    path("daily/<day>/", views.one_day, name="daily_results"),
]
