"""Django's database sessions. Nearly every request reads one, so that query is compiled once."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from hitblow_site.base.db.compiled import Compiled, Param

_DATA = Compiled(Session.objects.filter(pk=Param("key"), expire_date__gt=Param("now")).values_list("session_data"))


class SessionStore(db.SessionStore):  # the class's name salts what is stored, so it must stay
    def load(self) -> dict[str, object]:
        for (data,) in _DATA.rows(key=self.session_key, now=timezone.now()):
            return self.decode(data)
        return super().load()  # which forgets the key
