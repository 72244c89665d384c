from playwright.sync_api import expect

from accounts import friends
from games.matches.models import QueueEntry, Room
from games.matches.modes import ROOM_MATCH
from games.matches.seating import seat_players
from games.models import Game
from tests.browser.board import button, enter, game_on, part
from tests.support.clients import miss
from tests.support.waiting import until


def test_a_stranger_asks_at_the_door_and_the_match_starts_when_the_host_accepts(open_page, owner, outsider):
    host = open_page("/play/", owner)
    host.get_by_label("5 min a turn").check()
    button(host, "Create a room").click()
    expect(button(host, "Close the room")).to_be_visible()
    code = host.locator("#room-code").text_content()
    pages_before = host.evaluate("history.length")
    for turn_time in ("5 min a turn", "60 s a turn", "5 min a turn"):
        button(host, turn_time).click()
        expect(button(host, turn_time)).to_have_attribute("aria-pressed", "true")
        expect(button(host, turn_time)).to_be_enabled()
    assert host.evaluate("history.length") == pages_before  # so one press of Back leaves the room's page

    visitor = open_page("/play/", outsider)
    visitor.get_by_label("Or join a room or a race by its ID").focus()
    visitor.keyboard.insert_text(f"Come and play with me at 21:30! {host.url}")
    button(visitor, "Join").click()
    expect(visitor.locator(".room-code")).to_have_text(code)
    button(visitor, "Add friend").click()
    button(host, "Decline").click()
    expect(visitor.get_by_text("owner did not accept your friend request.")).to_be_visible()
    button(visitor, "Add friend").click()
    expect(visitor.get_by_text("Your request is sent")).to_be_visible()
    pages_visited = visitor.evaluate("history.length")
    button(host, "Accept").click()

    assert game_on(host) == game_on(visitor) == Room.objects.get().game
    expect(host.locator(".to-move .clock")).to_contain_text("4:")
    assert visitor.evaluate("history.length") == pages_visited  # the room gave way, and cannot trap the Back button


def test_a_stranger_whom_the_host_has_asked_accepts_at_the_door(open_page, owner, outsider):
    friends.request(owner.user, outsider.user)
    page = open_page(f"/rooms/{owner.send('/api/rooms/').json()['room']}/", outsider)
    expect(page.get_by_text("The host has sent you a friend request.")).to_be_visible()
    button(page, "Accept").click()
    assert game_on(page) == Room.objects.get().game


def test_a_challenge_a_phrase_a_resignation_and_a_rematch(open_page, owner, friend):
    invited = open_page("/guide/", friend)
    until(friend.user.connections.exists)
    host = open_page("/friends/", owner)
    button(host, "Challenge").click()
    expect(invited.get_by_text("owner challenges you.")).to_be_visible()
    invited.get_by_role("link", name="Accept").click()
    game = game_on(host)
    assert game_on(invited) == game

    expect(part(host, "presence").last).to_contain_text("online")
    button(host, "Say something").click()
    button(host, "Good luck").click()
    expect(invited.locator("#spoken")).to_contain_text("owner: Good luck")
    button(invited, "Resign").click()
    part(invited, "confirm-resign").click()
    expect(part(host, "cause")).to_have_text("friend resigned.")

    button(invited, "Rematch").click()
    button(host, "Accept rematch").click()
    expect(host.get_by_text("Series 1–0")).to_be_visible()
    expect(invited.get_by_text("Series 0–1")).to_be_visible()
    assert [seat.name for seat in game_on(host).seated] == [seat.name for seat in reversed(game.seated)]
    friend.resign(game_on(host))
    expect(host.get_by_text("Series 2–0")).to_be_visible()


def test_a_rematch_reaches_a_player_who_is_reading_the_review_and_a_refusal_is_told(open_page, owner, friend, match):
    owner.guess(match, match.answer)
    winner, loser = open_page(match.get_absolute_url(), owner), open_page(match.get_absolute_url(), friend)
    expect(part(loser, "cause")).to_have_text("Solved on guess 1 by owner")
    loser.goto(f"{match.get_absolute_url()}review/")
    expect(button(loser, "Rematch")).to_be_enabled()
    button(winner, "Rematch").click()
    button(loser, "Decline").click()
    expect(part(winner, "rematch-status")).to_have_text("Your opponent declined")
    button(winner, "Rematch").click()
    button(loser, "Accept rematch").click()
    assert game_on(loser).rematch_of == match


def test_an_offer_follows_its_maker_through_a_reload_and_to_the_review_but_no_further(open_page, owner, friend, match):
    owner.guess(match, match.answer)
    board = match.get_absolute_url()
    maker, other = open_page(board, owner), open_page(board, friend)
    button(maker, "Rematch").click()
    expect(button(maker, "Cancel offer")).to_be_visible()
    maker.reload()
    expect(button(maker, "Cancel offer")).to_be_visible()
    part(maker, "review").click()
    expect(part(maker, "rematch-status")).to_have_text("Rematch offered")
    expect(button(other, "Accept rematch")).to_be_visible()

    maker.goto("/guide/")
    expect(part(other, "rematch-status")).to_have_text("Your opponent has left")
    maker.goto(f"{board}review/")
    button(other, "Rematch").click()
    expect(button(maker, "Accept rematch")).to_be_visible()
    assert Game.objects.count() == 1

    friends.block(owner.user, friend.user)
    expect(part(maker, "rematch-status")).to_have_text("You have blocked this player")
    expect(part(other, "rematch-status")).to_have_text("Rematch offered")


def test_a_watcher_of_a_room_match_stays_on_the_board_through_its_rematch(open_page, connect, owner, friend):
    game = seat_players(ROOM_MATCH, owner.user.pk, friend.user.pk)
    owner.resign(game)
    page = open_page(game.get_absolute_url())
    for socket in [connect(f"/ws/games/{game.pk}/", each) for each in (owner, friend)]:
        expect(part(page, "presence").first).to_contain_text("online")
        socket.send("rematch")
    owner.resign(until(Game.objects.filter(rematch_of=game).first))
    expect(part(page, "next-match")).to_be_visible()
    expect(page).to_have_url(game.get_absolute_url())


def test_a_match_whose_host_never_comes_can_be_called_off(open_page, owner, friend):
    page = open_page(f"/rooms/{owner.send('/api/rooms/').json()['room']}/", friend)
    game_on(page)
    button(page, "Call it off").click()
    expect(part(page, "verdict")).to_have_text("Match aborted")


def test_a_queued_player_plays_solo_and_is_called_over(open_page, owner, outsider):
    page = open_page("/play/", owner)
    button(page, "Find an opponent").click()
    button(page, "Cancel").click()
    button(page, "Find an opponent").click()
    expect(page.locator("#queued")).to_have_text("1")
    expect(page.get_by_text("Nobody else is waiting")).to_be_visible()
    expect(button(page, "Against the CPU")).to_be_visible()
    invitation = page.get_by_label("Link").input_value()
    button(page, "Solo").click()
    enter(page, miss(game_on(page)))
    expect(page.locator("#errand")).to_contain_text("Searching")

    match = game_on(open_page(invitation, outsider))
    expect(page).to_have_url(match.get_absolute_url())
    assert not QueueEntry.objects.exists()


def test_a_second_call_does_not_cancel_the_load_of_a_board(open_page, match):
    page = open_page("/play/")
    navigation = page.evaluate_handle("import('/static/js/lib/navigation.js')")
    navigation.evaluate("({ goToGame }, ids) => ids.forEach(goToGame)", [match.pk, "later"])
    assert game_on(page) == match


def test_a_guest_watches_from_the_play_page(open_page, owner, match):
    page = open_page("/play/")
    page.get_by_role("link", name="Watch").click()
    expect(part(page, "status")).to_have_text("owner to guess")
    expect(part(page, "entry")).to_have_count(0)
    owner.guess(match, match.answer)
    expect(part(page, "verdict")).to_have_text("owner won")
