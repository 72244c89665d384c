"""The baseline: the site's server, channel layer and base consumer, with no login, database, game or ticker."""

import json

from channels.routing import URLRouter
from django.urls import path

from hitblow_site.base.realtime.sockets import Socket


class Relay(Socket):
    async def admit(self):
        return self.scope["url_route"]["kwargs"]["group"]

    async def opened(self):
        await self.send_frame({"type": "state", "turn": 0})

    async def on_guess(self, frame):
        text = json.dumps({"type": "state", "code": frame.get("code", str), "turn": frame.get("turn", int) + 1})
        await self.channel_layer.group_send(self.group, {"type": "relayed", "text": text})

    async def relayed(self, message):
        await self.send_text(message["text"])


application = URLRouter([path("ws/games/<group>/", Relay.as_asgi())])
