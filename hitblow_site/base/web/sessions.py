"""Django's database sessions. Nearly every request reads one, so that query is compiled once."""

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from hitblow_site.base.db.compiled import Compiled, Param

_DATA = Compiled(Session.objects.filter(pk=Param("key"), expire_date__gt=Param("now")).values_list("session_data"))


class SessionStore(db.SessionStore):  # the class's name salts what is stored, so it must stay
    def load(self) -> dict[str, object]:
        for (data,) in _DATA.rows(key=self.session_key, now=timezone.now()):
            session = self.decode(data)
            if BACKEND_SESSION_KEY in session:  # there is one backend, which release 1.0.0 knew by another name
                [session[BACKEND_SESSION_KEY]] = settings.AUTHENTICATION_BACKENDS
            return session
        return super().load()  # which forgets the key
