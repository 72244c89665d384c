"""allauth's way of signing in. Every signed-in request reads its account, so that query is compiled once."""

from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import User
from hitblow_site.base.db.compiled import CompiledObjects, Param

_ACTIVE = CompiledObjects(User.objects.filter(pk=Param("id"), is_active=True))


class Backend(AuthenticationBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(iter(_ACTIVE.all(id=user_id)), None)
