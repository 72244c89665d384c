"""A name or an address means the same on every form, however it was typed or pasted."""

import pytest

from accounts import spelling
from accounts.models import User
from hitblow_site.pages.models import Message
from tests.accounts.steps import ask_for_reset, change_address, register, sign_in, signed_in_as, submit
from tests.support.clients import Visitor

ADDRESS = "mary-jane@example.com"


@pytest.mark.parametrize(
    "typed",
    [
        "ｍａｒｙ－ｊａｎｅ＠ｅｘａｍｐｌｅ．ｃｏｍ",
        "Maryーjane@Example。com",
        "\u3000mary−jane@example｡com\u00a0",
        "\ufeff \u202amary-jane\u200b@exa\u200emple.com\u202c\r\n",
    ],
)
def test_an_address(guest, owner, mailbox, typed):
    change_address(owner, typed)
    register(guest, email=typed)
    submit(guest, "/accounts/confirm-email/", email=typed)
    ask_for_reset(Visitor(), typed)
    assert mailbox.subjects_for(ADDRESS) == ["Confirm your address"] * 3 + ["Reset your password"]
    User.objects.get(email=ADDRESS).confirm_address()
    assert signed_in_as(sign_in(Visitor(), typed).client) == "sakura"
    submit(Visitor(), "/contact/", email=typed, text="Hello")
    assert Message.objects.get().email == ADDRESS


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("\u3000Ｊ．Ｓｍｉｔｈ ", "J.Smith"),
        ("\u200eJ。Smi\u00adth\u200b", "J.Smith"),
        ("ｻｸﾗｰ\ufe0f", "サクラー"),
        ("Иван\u3164", "Иван"),
    ],
)
def test_a_name(guest, owner, typed, name):
    register(guest, typed)
    assert signed_in_as(guest) == name
    assert signed_in_as(sign_in(Visitor(), typed.swapcase()).client) == name
    assert [user.username for user, _ in owner.get("/friends/", {"q": typed}).context["found"]] == [name]
    assert owner.get(f"/players/{typed}/").status_code == 200
    submit(guest, "/accounts/settings/", username=f"{typed.strip()}２")
    assert signed_in_as(guest) == f"{name}2"


def test_a_japanese_domain_keeps_its_long_vowel():
    assert spelling.address("a＠メール。jp") == "a@メール.jp"


@pytest.mark.parametrize("path", ["/accounts/signup/", "/accounts/password/reset/", "/contact/"])
def test_the_browser_is_not_asked_to_judge_an_address(guest, path):
    page = guest.get(path).text
    assert ('inputmode="email"' in page, 'type="email"' in page) == (True, False)


def test_text_that_is_too_long_is_refused_unread(guest):
    marks = "a" + "\u0301\u0316" * 2000
    assert spelling.plain(marks) == marks[: spelling.LONGEST + 1]
    for page in (register(guest, marks), sign_in(guest, marks), ask_for_reset(guest, marks)):
        assert "at most 320 characters" in page.text
