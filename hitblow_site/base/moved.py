"""Keeps the import paths of earlier releases working. An old path gives the very module that is at the new one."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

NEW_PATHS = {
    "hitblow_site.base.announce": "hitblow_site.base.realtime.announce",
    "hitblow_site.base.batching": "hitblow_site.base.retired",
    "hitblow_site.base.consumer": "hitblow_site.base.realtime.sockets",
    "hitblow_site.base.heartbeat": "hitblow_site.base.background.heartbeat",
    "hitblow_site.base.interpreter": "hitblow_site.base.serving.interpreter",
    "hitblow_site.base.pools": "hitblow_site.base.background.pools",
    "hitblow_site.base.queries": "hitblow_site.base.retired",
    "hitblow_site.base.refusals": "hitblow_site.base.web.refusals",
    "hitblow_site.base.ticker": "hitblow_site.base.background.ticker",
}


class Forwarder(MetaPathFinder, Loader):
    """Imports on demand. Filling sys.modules at once would import models before Django has loaded the apps."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in NEW_PATHS else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(NEW_PATHS[module.__name__])


def forward_imports() -> None:
    sys.meta_path.append(Forwarder())
