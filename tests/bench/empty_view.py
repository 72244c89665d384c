"""A URL table with one view that does nothing. Release 1.0.0 serves it, as the yardstick of tests.bench.page_cpu."""

from django.http import HttpResponse
from django.urls import path

from hitblow_site.urls import urlpatterns

urlpatterns = [path("empty/", lambda request: HttpResponse()), *urlpatterns]
