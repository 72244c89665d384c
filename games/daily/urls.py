from django.urls import path

from games.daily import views

urlpatterns = [
    path("daily/", views.today, name="daily"),
    path("daily/<day>/", views.results, name="daily_results"),
]
