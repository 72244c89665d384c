from playwright.sync_api import expect

from accounts import friends
from tests.browser.board import button
from tests.support.waiting import until

DESKTOP = {"width": 1100, "height": 800}


def section(page, heading):
    return page.locator("section", has=page.get_by_role("heading", name=heading))


def test_a_request_arrives_live_with_a_badge_and_its_answer_comes_back(open_page, owner, outsider):
    asker, asked = open_page("/friends/", owner), open_page("/friends/", outsider)
    badge = asked.get_by_role("img", name="1 friend request")
    asker.get_by_label("Find a player by name").fill("out")
    button(asker, "Search").click()
    button(asker, "Add friend").click()

    expect(badge).to_be_visible()
    expect(section(asked, "Friend requests")).to_contain_text("owner")
    button(asked, "Accept").click()
    expect(section(asker, "Your friends")).to_contain_text("outsider")
    expect(section(asked, "Your friends")).to_contain_text("owner")


def test_removing_and_blocking_ask_first(open_page, owner, friend):
    page = open_page("/friends/?q=friend", owner)
    ask, question = button(section(page, "Your friends"), "Remove friend").first, page.get_by_role("dialog")
    ask.click()
    expect(question).to_contain_text("Remove friend from your friends?")
    button(question, "Cancel").click()
    expect(question).to_have_count(0)
    assert friends.are_friends(owner.user.pk, friend.user.pk)
    ask.click()
    button(question, "Remove friend").click()
    expect(page.get_by_text("No friends yet")).to_be_visible()
    page.goto("/players/friend/")
    expect(page.get_by_text("You will not be friends")).to_be_hidden()
    button(page, "Block").click()
    button(question, "Block").click()
    expect(button(page, "Unblock")).to_be_visible()


def test_the_badge_comes_and_goes_on_any_page(open_page, owner, outsider):
    badge = open_page("/guide/", owner, viewport=DESKTOP).get_by_role("img", name="1 friend request")
    profile = open_page("/players/owner/", outsider)
    button(profile, "Add friend").click()
    expect(badge).to_be_visible()
    button(profile, "Cancel request").click()
    expect(badge).to_be_hidden()


def test_the_list_shows_who_is_online_and_offers_them_a_challenge(open_page, owner, friend):
    page = open_page("/friends/", owner, prepare=lambda page: page.clock.install())
    presence = page.locator(".presence")
    expect(presence).to_have_text("offline")
    theirs = open_page("/", friend)
    until(friend.user.connections.exists)
    page.clock.fast_forward(10_000)  # presence is not pushed: the list redraws itself this often
    expect(presence).to_have_text("online")
    expect(button(page, "Challenge")).to_be_visible()
    assert ">Challenge<" in owner.get("/players/friend/").text
    theirs.close()
    until(lambda: not friend.user.connections.exists())
    page.clock.fast_forward(10_000)
    expect(presence).to_have_text("offline")
