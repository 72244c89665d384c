from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import friends, names, presence, spelling
from accounts.forms import ReportForm
from accounts.models import Report, User, is_unconfirmed
from accounts.players import SignedInRequest, find_user
from hitblow_site.base.web import limits
from hitblow_site.base.web.forms import do_once
from hitblow_site.base.web.navigation import back, refusals_as_messages
from hitblow_site.base.web.paging import part_of
from hitblow_site.base.web.payload import one_of
from hitblow_site.base.web.refusals import BadInput

ACTIONS = {
    "request": friends.request,
    "accept": friends.accept,
    "block": friends.block,
    "unblock": friends.unblock,
}


@login_required
def overview(request: SignedInRequest) -> HttpResponse:
    user, query = request.user, spelling.plain(request.GET.get("q", ""))[:50]
    lists = {
        "friends": friends.friends_of(user).annotate(online=presence.is_online()).order_by("-online", "name_key"),
        "asking": friends.asking(user),
        "asked": friends.asked_by(user).order_by("name_key"),
        "blocked": User.objects.filter(blocks_received__sender=user).order_by("name_key"),
    }
    context = {
        "query": query,
        "found": [(other, friends.relationship(user, other)) for other in _search(query)],
        **{name: part_of(people, request, name) for name, people in lists.items()},
        "link": request.build_absolute_uri(user.get_absolute_url()),
    }
    return render(request, "accounts/friends.html", context)


def _search(query: str) -> list[User]:
    if not query:
        return []
    # Keys fold pairs of letters, so the key of "tur" does not begin that of "turner".
    begins = Q(name_key__startswith=names.key_of(query)) | Q(username__istartswith=query)
    return list(User.objects.filter(begins, is_active=True).exclude(is_unconfirmed()).order_by("name_key")[:10])


@require_POST
@login_required
def change(request: SignedInRequest) -> HttpResponse:
    with refusals_as_messages(request):
        action = one_of("action", request.POST.get("action", ""), [*ACTIONS, "remove"])
        other = find_user(request.POST.get("player", ""))
        if action == "remove":
            friends.remove(request.user, other, request.POST.get("seen", ""))
        else:
            ACTIONS[action](request.user, other)
    return back(request, "friends")


@login_required
def report(request: SignedInRequest, name: str) -> HttpResponse:
    other = find_user(name)
    if other == request.user:
        raise BadInput(_("That player is you."))
    form = ReportForm(request.POST or None, instance=Report(sender=request.user, receiver=other))

    def save() -> int:
        limits.spend("reports", request.user.pk)
        return form.save().pk

    if form.is_valid():
        with refusals_as_messages(request):
            do_once(request, "report", save)
            messages.success(request, _("Thank you. Staff will look at your report."))
            return redirect(other)
    return render(request, "accounts/report.html", {"form": form, "other": other})
