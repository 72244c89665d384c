import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hitblow_site.settings")
django.setup()

from hitblow_site.base.serving.edge import Edge  # noqa: E402  (these need the apps loaded)
from hitblow_site.base.serving.handler import PooledHandler  # noqa: E402
from hitblow_site.urls import socket_patterns  # noqa: E402

application = Edge(ProtocolTypeRouter({"http": PooledHandler(), "websocket": URLRouter(socket_patterns)}))
