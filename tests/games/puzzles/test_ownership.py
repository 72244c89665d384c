from datetime import timedelta

from django.db.models import F

from accounts import closing
from accounts.models import User
from games import jobs as game_jobs
from games import store
from games.models import Game
from games.training.puzzles import jobs
from games.training.puzzles.models import PuzzleRating
from tests.games.puzzles.steps import record, solve
from tests.support.clients import PASSWORD


def sign_in(guest, user):
    assert guest.post("/accounts/login/", {"login": user.username, "password": PASSWORD}).status_code == 302


def test_a_guests_rating_and_open_puzzle_come_along_at_sign_up(guest):
    solve(guest)
    game, value = guest.start("puzzle"), PuzzleRating.objects.get().value
    assert f"Rating {value}" in guest.get("/").text
    assert not guest.get("/puzzles/").context["standings"].rows
    form = {"username": "newcomer", "email": "new@example.com", "password1": PASSWORD, "password2": PASSWORD}
    assert guest.post("/accounts/signup/", form).status_code == 302
    page = guest.get("/puzzles/").context
    assert [point for _when, point in page["chart"].points] == [1500, value]
    assert (page["standings"].own.rank, page["open"]) == (1, game)
    assert PuzzleRating.objects.get().user.username == "newcomer"


def test_an_account_keeps_its_own_rating_and_the_guests_puzzles_become_unrated(guest, owner, any_app_order):
    solve(owner), solve(guest), solve(guest)
    own, brought = owner.start("puzzle"), guest.start("puzzle")
    sign_in(guest, owner.user)
    assert not guest.guess(brought, brought.answer).json()["rated"]
    assert (record(), guest.start("puzzle")) == ((1, 1, 1), own)
    assert len(guest.get("/puzzles/").context["chart"].points) == 2


def test_a_try_that_was_read_before_the_sign_in_is_read_again(guest, owner):
    """Saved as it was read, it would be rated for a guest who is gone."""
    stale = store.load(guest.start("puzzle").pk)
    sign_in(guest, owner.user)
    assert not store.advance(stale, stale.position.resign(0))


def test_an_account_that_has_only_looked_at_a_puzzle_takes_the_guests_rating(guest, owner):
    solve(guest), solve(guest)
    looked_at, brought = owner.start("puzzle"), guest.start("puzzle")
    sign_in(guest, owner.user)
    assert (record(), PuzzleRating.objects.get().user) == ((2, 2, 2), owner.user)
    assert (owner.start("puzzle"), owner.see(looked_at).json()["rated"]) == (brought, False)


def test_the_profile_and_a_guests_progress_show_the_rating_and_the_run(guest, owner):
    solve(owner), solve(owner), solve(guest)
    for path, rating in [
        ("/players/owner/", owner.user.puzzle_rating),
        ("/progress/", PuzzleRating.objects.get(user=None)),
    ]:
        page = guest.get(path).text
        assert f"<dt>Rating</dt><dd>{rating.value}</dd>" in page
        assert f"<dt>Current run</dt><dd>{rating.run}</dd>" in page
        assert ("/puzzles/#rating" in page) == (path == "/progress/")  # that chart is the viewer's own


def test_the_rating_is_exported_and_goes_with_its_player_but_a_link_stays(owner, guest, settings):
    game = solve(owner)
    data = owner.get("/accounts/export/").json()
    assert (data["puzzle_rating"]["solved"], data["games"][0]["clues"]) == (1, game.extras["clues"])
    closing.close_account(owner.user)
    assert (PuzzleRating.objects.count(), Game.objects.count()) == (0, 0)
    assert guest.post(game.extras["link"]).status_code == 302
    solve(guest)
    jobs.forget_erased_guests()
    assert PuzzleRating.objects.exists()
    Game.objects.update(created_at=F("created_at") - settings.GUEST_RETENTION - timedelta(days=1))
    game_jobs.forget_old_guests(), jobs.forget_erased_guests()
    assert not PuzzleRating.objects.exists()


def test_the_leaderboard_ranks_and_narrows_to_friends_as_the_others_do(guest, owner, friend, outsider, sign_up):
    def ranked(viewer, **query):
        return [(row.rank, row.user.username) for row in viewer.get("/puzzles/", query).context["standings"].rows]

    for player, value in ((outsider, 2000), (owner, 1900), (friend, 1900), (sign_up("suspended"), 2100)):
        PuzzleRating.objects.create(user=player.user, value=value, solved=1)
    PuzzleRating.objects.create(user=sign_up("unsolved").user)
    User.objects.filter(username="suspended").update(is_active=False)
    assert sorted(ranked(guest)) == [(1, "outsider"), (2, "friend"), (2, "owner")]
    assert sorted(ranked(owner, friends=1)) == [(1, "friend"), (1, "owner")]
