from functools import partial
from typing import Any

import allauth.account.admin
import allauth.mfa.admin
import allauth.socialaccount.admin  # noqa: F401  (all three register pages that are removed below)
from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from accounts import moderation, notices
from accounts.closing import close_account
from accounts.models import Report, User
from accounts.proof import needs_proof, proof_required
from hitblow_site.base.web.staff import Inbox, OpenFirst, Row, StaffAdmin, apply_and_log, logged_action

admin.site.site_header = admin.site.site_title = "Hit & Blow staff"
admin.site.index_title = "Overview"
admin.site.enable_nav_sidebar = False  # the lists need the width
# Django's own login form knows nothing of allauth's rate limits, so not even signed-in staff may post to it.
admin.site.login = secure_admin_login(lambda request: redirect("admin:index"))  # type: ignore[method-assign]
# Google is set up in the environment, and an address is edited on its player's page, which keeps both tables in step.
admin.site.unregister([EmailAddress, SocialAccount, SocialApp, SocialToken])
admin.site.unregister(Authenticator)  # its page would show the keys of two-step sign-in, and let staff remove them
admin.site.unregister(Group)  # it returns below, as a StaffAdmin

_player_lists: list[tuple[type[Model], str, str, dict[str, str]]] = []


def link_from_players(model: type[Model], label: str, player_field: str, **query: str) -> None:
    """Adds a link, on every player's row, to that player's part of `model`'s admin list."""
    _player_lists.append((model, label, player_field, query))


link_from_players(Report, "reports", "receiver", status="all")


def player_link(user: User, text: str = "") -> str:
    """To the player's row in the list, where the actions are."""
    url = reverse("admin:accounts_user_changelist", query={"id": user.pk})
    return format_html('<a href="{}">{}</a>', url, text or user.username)


class GuardedAdmin(StaffAdmin[Row]):
    """For rows that decide who can get in. An open browser may read them, and must give proof to change them."""

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        view = super().changeform_view
        return (proof_required(view) if self.has_change_permission(request) else view)(request, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if "delete_selected" in request.POST.getlist("action") and needs_proof(request):
            return redirect(reverse("account_reauthenticate", query={"next": request.get_full_path()}))
        return super().changelist_view(request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return proof_required(super().delete_view)(request, *args, **kwargs)


@admin.register(Group)
class GroupAdmin(GuardedAdmin[Group], auth_admin.GroupAdmin):
    about = ()


class UserForm(auth_forms.UserChangeForm[User]):
    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        self.instance.require_name_free(name)
        return name


@admin.register(User)
class UserAdmin(GuardedAdmin[User], auth_admin.UserAdmin[User]):
    """Moderators can view and use the actions. Editing the fields takes change_user, which they lack."""

    about = ("pk",)
    form = UserForm
    list_display = ["username", "email", "status", "date_joined", "links"]
    list_filter = ["is_active", "hidden_from_boards", "is_staff", "groups"]
    search_fields = ["username", "email"]
    readonly_fields = ["links", "measures", "last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "email", "links", "date_joined", "last_login"]}),
        ("Status", {"fields": ["is_active", "hidden_from_boards", "measures"]}),
        ("Access", {"fields": ["password", "is_staff", "is_superuser", "groups"]}),
    ]
    actions = [
        logged_action(moderation.suspend, "Suspend", "moderate"),
        logged_action(moderation.restore, "Restore", "moderate"),
        "force_rename",
        logged_action(moderation.hide, "Hide from the leaderboards", "moderate"),
        logged_action(moderation.unhide, "Put back on the leaderboards", "moderate"),
        logged_action(moderation.confirm_address, "Confirm the e-mail address", "change"),
    ]

    def action_checkbox(self, user: User) -> SafeString:
        """Sends the name that the list shows along with the tick, for `force_rename`."""
        tick = super().action_checkbox(user)
        return format_html('{}<input type="hidden" name="name_of_{}" value="{}">', tick, str(user.pk), user.username)

    @admin.action(description="Force a rename", permissions=["moderate"])
    def force_rename(self, request: HttpRequest, users: QuerySet[User]) -> None:
        """Bars only a name that the moderator saw. The player may have chosen a good one since the list was drawn."""

        def rename(user: User) -> str:
            if request.POST.get(f"name_of_{user.pk}") != user.username:
                raise PermissionDenied("your list did not show this name")
            return moderation.force_rename(user)

        apply_and_log(self, request, users, rename)

    def status(self, user: User) -> str:
        marks = {
            "staff": user.is_staff,
            "suspended": not user.is_active,
            "hidden from the leaderboards": user.hidden_from_boards,
            "asked to rename": user.must_rename,
        }
        return ", ".join(mark for mark, applies in marks.items() if applies) or "-"

    def measures(self, user: User) -> str:
        return player_link(user, "Suspend, restore, rename or hide this player")

    @admin.display(description="See")
    def links(self, user: User) -> str:
        links = [(user.get_absolute_url(), "profile")]
        for model, label, field, query in _player_lists:
            view = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
            links.append((reverse(view, query={field: user.pk, **query}), label))
        return format_html_join(" · ", '<a href="{}">{}</a>', links)

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        return self.fieldsets if self.has_change_permission(request) else self.fieldsets[:2]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # staff sign up as anyone does, and are then given a group

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.moderate_user")

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            obj.confirm_address()  # or the old address would still sign in
            transaction.on_commit(partial(notices.tell, request, obj, "email_changed", form.initial["email"]))

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        user = self.get_object(request, id)
        response = proof_required(super().user_change_password)(request, id, form_url)
        if user and not User.objects.filter(pk=user.pk, password=user.password).exists():
            notices.tell(request, user, "password_changed")
        return response

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """An account takes its awards and games along, though nobody may delete those on their own."""
        return [str(user) for user in objs], {"players": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        close_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            close_account(user)


@admin.register(Report)
class ReportAdmin(Inbox[Report]):
    about = ("receiver",)
    list_display = ["created_at", "reason", "player", "reporter", "opening", "status"]
    list_filter = [OpenFirst, "reason"]
    list_select_related = ["sender", "receiver"]
    search_fields = ["receiver__username", "reported_name", "sender__username"]
    readonly_fields = ["player", "reporter", "reason", "details", "created_at"]
    fields = [*readonly_fields, "staff_note", "closed"]

    @admin.display(description="About")
    def player(self, report: Report) -> str:
        link = player_link(report.receiver)
        renamed = report.reported_name != report.receiver.username
        return format_html("{}, reported as “{}”", link, report.reported_name) if renamed else link

    @admin.display(description="From")
    def reporter(self, report: Report) -> str:
        """Staff get no link, since most readers may not open their row."""
        sender = report.sender
        return sender.username if sender.is_staff or sender.is_superuser else player_link(sender)

    @admin.display(description="Details")
    def opening(self, report: Report) -> str:
        return Truncator(report.details).chars(120)
