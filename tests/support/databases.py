from contextlib import contextmanager

from django.contrib.contenttypes.models import ContentType
from django.db import connections
from django.db.utils import ConnectionHandler

from hitblow_site import environment


@contextmanager
def using_database(url):
    """Points this thread's ORM, and so Visitor and a new Server too, at a database outside pytest's care."""
    usual = connections["default"]
    connections["default"] = ConnectionHandler({"default": environment.database(url)})["default"]
    try:
        yield
    finally:
        connections["default"].close()
        connections["default"] = usual
        ContentType.objects.clear_cache()
