import pytest
from allauth.socialaccount.models import SocialAccount
from django.apps import apps
from django.core import serializers

from accounts.models import Report, User
from tests.accounts.steps import NEW_PASSWORD, register, sign_in, signed_in_as
from tests.support.clients import PASSWORD, Visitor, miss
from tests.support.staff import force_rename


def rename(visitor, name):
    return visitor.post("/accounts/settings/", {"username": name}, follow=True)


def delete_account(visitor, proof=PASSWORD):
    return visitor.post("/accounts/delete/", {"proof": proof}, follow=True)


def whole_database():
    return "".join(serializers.serialize("json", model.objects.all()) for model in apps.get_models())


def test_a_new_name_shows_in_past_games(owner, friend, match):
    rename(owner, "小明")
    assert friend.see(match).json()["players"][0]["name"] == "小明"


def test_a_player_may_change_the_case_of_their_own_name_but_not_take_anothers(owner, friend):
    rename(owner, "Owner")
    assert "looks too much like" in rename(owner, "fr1end").text
    assert signed_in_as(owner) == "Owner"


def test_a_new_password_signs_out_other_devices_only(owner):
    phone = Visitor(owner.user)
    form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert owner.post("/accounts/password/change/", form).url == "/accounts/settings/"
    assert (signed_in_as(owner), signed_in_as(phone)) == ("owner", None)


def test_language_and_theme_follow_the_account_to_another_device(owner, guest):
    owner.post("/preferences/", {"language": "ja"})
    owner.post("/preferences/", {"theme": "dark"})
    assert '<html lang="ja" data-theme="dark">' in sign_in(guest, "owner").text


def test_a_guests_choices_become_the_accounts_at_sign_up_whichever_browser_confirms(guest, mailbox):
    guest.post("/preferences/", {"theme": "dark", "language": "ja"})
    register(guest)
    mail_app = Visitor()
    mail_app.post(mailbox.link_for("sakura@example.com"))
    assert '<html lang="ja" data-theme="dark">' in sign_in(mail_app, "sakura").text


def test_signing_in_adopts_no_choice_of_the_browsers(guest, owner):
    guest.post("/preferences/", {"theme": "dark"})
    assert "data-theme" not in sign_in(guest, "owner").text


def test_an_accounts_choices_do_not_pass_to_the_next_person_at_the_browser(owner, outsider):
    owner.post("/preferences/", {"theme": "dark", "language": "ja"})
    owner.post("/accounts/logout/")
    assert '<html lang="en">' in sign_in(owner, "outsider").text
    owner.post("/accounts/logout/")
    assert '<html lang="en">' in register(owner).text


def test_the_address_of_the_preferences_is_a_page_with_a_way_on(guest):
    assert 'href="/"' in guest.get("/preferences/").text.partition("<main")[2]


@pytest.mark.parametrize("form", [{"language": "xx"}, {"theme": "pink"}])
def test_an_unknown_preference_is_refused(owner, form):
    assert owner.post("/preferences/", form).status_code == 400


def test_the_form_pages_keep_the_sites_header(guest, owner):
    for page in (guest.get("/accounts/login/"), owner.get("/accounts/email/"), owner.get("/accounts/2fa/")):
        assert 'class="logo"' in page.text


def test_the_export_holds_the_players_data_and_nobody_elses_address(owner, friend, match):
    owner.post("/report/friend/", {"reason": "other", "details": '<b>"悪い"</b>'})
    game = owner.start("arena", level=2)
    owner.guess(game, game.answer)
    response = owner.get("/accounts/export/")
    data = response.json()
    assert response["Content-Disposition"].startswith("attachment")
    assert (data["account"]["email"], data["friends"]) == ("owner@example.com", ["friend"])
    assert (data["awards"][0]["points"], data["reports_made"][0]["details"]) == (8, '<b>"悪い"</b>')
    assert [entry["id"] for entry in data["games"]] == [match.pk, game.pk]
    assert "friend@example.com" not in response.text
    assert owner.user.password not in response.text


def test_the_export_holds_an_answer_only_once_its_game_has_ended(owner):
    game = owner.start("arena", level=10)
    owner.guess(game, miss(game))
    assert game.answer not in owner.get("/accounts/export/").text
    owner.resign(game)
    assert game.answer in owner.get("/accounts/export/").text


def test_deleting_takes_the_password(owner):
    assert "not your password" in delete_account(owner, "owner").text
    assert signed_in_as(owner) == "owner"


def test_deleting_resigns_a_live_match_which_the_opponent_keeps(owner, friend, match):
    owner.guess(match, miss(match))
    friend.guess(match, miss(match, 2))
    delete_account(owner)
    game = friend.see(match).json()
    assert (game["outcome"]["reason"], game["outcome"]["winner"], len(game["guesses"])) == ("resigned", 1, 2)
    assert "deleted player" in friend.get("/players/friend/").text.lower()


def test_deleting_leaves_no_trace_in_any_table(guest, friend, staff):
    register(guest, "sakura", "sakura@example.com")
    user = User.objects.get(username="sakura")
    SocialAccount.objects.create(user=user, provider="google", uid="sakura-at-google")
    Report.objects.create(sender=friend.user, receiver=user, reason="name", details="About sakura")
    guest.post("/contact/", {"email": user.email, "text": "From sakura"})
    games = [guest.start(), guest.start("daily"), guest.start("arena", level=1)]
    guest.guess(games[-1], games[-1].answer)
    force_rename(staff, user)
    assert "sakura" in whole_database()

    delete_account(guest)
    remains = whole_database()
    assert [trace for trace in ("sakura", *(game.pk for game in games)) if trace in remains] == []
    assert signed_in_as(guest) is None


def test_staff_cannot_erase_their_log_by_deleting_themselves(staff):
    assert delete_account(staff).status_code == 403
    assert signed_in_as(staff) == "staff"
