import re

import pytest

from tests.accounts.steps import (
    NEW_PASSWORD,
    address_of,
    ask_for_reset,
    choose_password,
    notices_on,
    register,
    sign_in,
    signed_in_as,
)
from tests.support.clients import Visitor

ADDRESS = "owner@example.com"


def test_a_reset_replaces_the_password_and_ends_other_logins(guest, owner, mailbox):
    ask_for_reset(guest, "Owner@example.com")
    choose_password(Visitor(), mailbox.link_for(ADDRESS))
    assert signed_in_as(owner) is None
    assert "is not right" in sign_in(guest, "owner").text
    sign_in(guest, "owner", NEW_PASSWORD)
    assert signed_in_as(guest) == "owner"


def test_a_reset_ends_signed_in_where_the_player_was_going(guest, owner, mailbox):
    assert "Check your e-mail" in ask_for_reset(guest, ADDRESS, next="/arena/").text
    mail_app = Visitor()
    page = choose_password(mail_app, mailbox.link_for(ADDRESS))
    assert (signed_in_as(mail_app), address_of(page)) == ("owner", "/arena/")


def test_a_destination_off_the_site_is_ignored_even_if_added_to_the_link(guest, owner, mailbox):
    ask_for_reset(guest, ADDRESS, next="https://example.org/")
    link = mailbox.link_for(ADDRESS)
    assert "?" not in link
    assert choose_password(guest, link + "?next=https://example.org/").redirect_chain == [("/", 302)]


def test_the_link_works_once(guest, owner, mailbox):
    ask_for_reset(guest, ADDRESS)
    link = mailbox.link_for(ADDRESS)
    choose_password(guest, link)
    assert "expired or was already used" in choose_password(Visitor(), link).text


def test_the_link_expires(guest, owner, mailbox, settings):
    ask_for_reset(guest, ADDRESS)
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert "expired or was already used" in choose_password(guest, mailbox.link_for(ADDRESS)).text


def test_a_reset_recovers_an_address_that_someone_else_signed_up_with(guest, mailbox):
    register(Visitor(), email=ADDRESS)
    ask_for_reset(guest, ADDRESS)
    choose_password(guest, mailbox.link_for(ADDRESS))
    assert signed_in_as(guest) == "sakura"
    assert "is not right" in sign_in(Visitor(), "sakura").text


@pytest.mark.parametrize(("mail_is_up", "words"), [(True, "a link is on its way"), (False, "could not send")])
def test_the_answer_is_the_same_for_an_unknown_address(owner, mailbox, mail_is_up, words):
    if not mail_is_up:
        mailbox.stop()
    known, unknown = (ask_for_reset(Visitor(), address) for address in (ADDRESS, "nobody@example.com"))
    assert known.redirect_chain == unknown.redirect_chain
    assert words in known.text
    assert words in unknown.text
    assert [mail["To"] for mail in mailbox.mails] == [ADDRESS] * mail_is_up


def test_the_mail_has_a_text_and_an_html_part_and_quotes_no_name(guest, sign_up, mailbox):
    user = sign_up("player").user
    user.username = "visit.example.org"
    user.save()
    assert "console" not in ask_for_reset(guest, user.email).text
    assert f'href="{mailbox.link_for(user.email)}"' in mailbox.mails[0].get_body(["html"]).get_content()
    assert user.username not in mailbox.mails[0].get_body(["plain"]).get_content()


def test_without_mail_the_page_points_to_the_console_and_that_link_works(guest, owner, settings, capsys):
    settings.EMAIL_BACKEND = "hitblow_site.base.web.mail.ConsoleBackend"
    assert "printed in the server’s console" in ask_for_reset(guest, ADDRESS).text
    choose_password(guest, re.search(r"http://\S+", capsys.readouterr().out)[0])
    assert signed_in_as(guest) == "owner"


def test_a_reset_ends_a_lock_out_by_name(guest, owner, mailbox):
    for _ in range(6):
        page = sign_in(guest, "Owner", "wrong")
    assert "Too many attempts" in page.text
    ask_for_reset(guest, ADDRESS)
    choose_password(Visitor(), mailbox.link_for(ADDRESS))
    sign_in(guest, "owner", NEW_PASSWORD)
    assert signed_in_as(guest) == "owner"


def test_the_forms_address_in_another_browser_says_to_open_the_link_there_and_that_works(guest, owner, mailbox):
    ask_for_reset(guest, ADDRESS)
    link, browser = mailbox.link_for(ADDRESS), Visitor()
    assert "open it in this browser" in browser.get(address_of(guest.get(link, follow=True))).text
    choose_password(browser, link)
    assert signed_in_as(browser) == "owner"


@pytest.mark.parametrize("command", ["RCPT", "DATA"])
def test_a_refused_reset_mail_is_logged_and_gives_no_account_away(owner, mailbox, caplog, command):
    mailbox.refusals[command] = "550 No"
    known, unknown = (ask_for_reset(Visitor(), address) for address in (ADDRESS, "nobody@example.com"))
    assert (known.redirect_chain, notices_on(known)) == (unknown.redirect_chain, notices_on(unknown))
    assert "550 'No'" in caplog.text
