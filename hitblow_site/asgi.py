import os
import warnings

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hitblow_site.settings")
# WhiteNoise streams files synchronously, which Django remarks on. Ours are small.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
http = get_asgi_application()

from hitblow_site.base.serving.edge import Edge  # noqa: E402  (these need the apps loaded)
from hitblow_site.urls import socket_patterns  # noqa: E402

application = Edge(ProtocolTypeRouter({"http": http, "websocket": URLRouter(socket_patterns)}))
