from django.urls import get_resolver

from games.engine import Fault
from hitblow_site.base.web.refusals import Refusal

get_resolver().check()  # which imports every package that declares a refusal

CODES = {kind.code for kind in Refusal.__subclasses__() if "code" in vars(kind)} | set(Fault)
