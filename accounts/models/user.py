from collections.abc import Iterable
from typing import Any, ClassVar

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import avatars, names, spelling

UNLISTED = Q(is_active=False) | Q(hidden_from_boards=True)


def is_unconfirmed() -> Q:
    """A sign-up that awaits its mailed link. It holds its name, but no other player can see or reach it."""
    waiting = EmailAddress.objects.filter(user=OuterRef("pk"), primary=True, verified=False)
    return Q(Exists(waiting), last_login=None, is_staff=False)


class Theme(models.TextChoices):
    SYSTEM = "", _("As my device")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class UserManager(auth.UserManager["User"]):
    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **extra_fields: Any
    ) -> "User":
        """Whoever runs the command vouches for the address, so the account can sign in at once."""
        self.model(username=username, email=email or "").validate_constraints()
        user = super().create_superuser(username, email, password, **extra_fields)
        user.confirm_address()
        return user

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def named(self, typed: str) -> models.QuerySet["User"]:
        """The account with that name, however it is spelled, or with one that looks like it."""
        return self.filter(name_key=names.key_of(spelling.plain(typed)))

    def unlisted(self) -> models.QuerySet["User"]:
        """The few who appear on no leaderboard."""
        return self.filter(UNLISTED)

    def lock(self, *ids: int) -> list["User"]:
        """Makes what happens between these players happen one thing at a time. In id order, against deadlock."""
        return list(self.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True))


class User(auth.AbstractUser):
    """The username is the public name. A suspended player is one who is not `is_active`."""

    first_name = last_name = None  # type: ignore[assignment]

    username = models.CharField(_("name"), max_length=150, unique=True)
    email = models.EmailField(_("e-mail address"))
    name_key = models.CharField(max_length=300, unique=True, editable=False)
    # One to a line: the keys of the names that staff have taken from this player. The column is 1.0.0's.
    barred_name_keys = models.TextField(blank=True, editable=False, db_column="barred_name_key")
    # The token of the guest who signed up, until their games have been handed over.
    signed_up_as_guest = models.CharField(max_length=32, blank=True, editable=False)
    must_rename = models.BooleanField(default=False, editable=False)
    hidden_from_boards = models.BooleanField(default=False)
    language = models.CharField(_("language"), max_length=10, blank=True, choices=settings.LANGUAGES)
    theme = models.CharField(_("theme"), max_length=5, blank=True, choices=Theme)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        permissions = [("moderate_user", "Can suspend, rename and hide players who are not staff")]
        constraints = [
            models.UniqueConstraint(
                Lower("email"),
                condition=~Q(email=""),
                name="one_account_per_address",
                violation_error_message=_("Another account already uses that e-mail address."),
            )
        ]
        indexes = [
            models.Index(fields=["id"], condition=UNLISTED, name="unlisted_users"),
            models.Index(fields=["signed_up_as_guest"], name="sign_ups_by_guest"),
        ]

    def save(self, *args: Any, update_fields: Iterable[str] | None = None, **kwargs: Any) -> None:
        self.name_key = names.key_of(self.username)
        self.email = self.email.lower()
        if update_fields is not None and "username" in update_fields:
            update_fields = {*update_fields, "name_key"}
        super().save(*args, update_fields=update_fields, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    @property
    def avatar(self) -> str:
        return avatars.of_user(self.pk)

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name

    @transaction.atomic
    def confirm_address(self) -> None:
        """Makes `email` the account's one address, and a verified one."""
        EmailAddress.objects.filter(user=self).delete()
        if self.email:
            EmailAddress.objects.create(user=self, email=self.email, primary=True, verified=True)

    def require_name_free(self, name: str) -> None:
        key = names.key_of(name)
        if key in self.barred_name_keys.splitlines():
            raise ValidationError(_("Staff asked you not to use that name."))
        if holder := User.objects.exclude(pk=self.pk).filter(name_key=key).first():
            if holder.username.casefold() == name.casefold():
                raise ValidationError(_("That name is taken."))
            raise ValidationError(_("That name looks too much like one that is taken."))
