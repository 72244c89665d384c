import json
import re
from html.parser import HTMLParser
from pathlib import Path
from types import SimpleNamespace

import allauth
import django
import pytest
from babel.messages.pofile import read_po
from django.core import mail
from django.template import Context, Template
from django.utils import translation

from games.codes.templatetags.codes import small_board
from games.engine import Score
from hitblow_site.pages.catalog import reached_from
from tests.messages import CATALOGS, DOMAINS, LANGUAGES, ROOT, catalog_path, extract
from tests.support.clients import PASSWORD, Visitor, miss
from tests.support.programs import need

PLACEHOLDER_OR_TAG = re.compile(r"%(?:\(\w+\))?.?|<[^>]*>")
STRING = r'"((?:[^"\\]|\\.)*)"'
# What the pages below show in Latin letters in any language, besides what the translations themselves hold.
NAMES = {"English", "CPU", "UTC", "owner", "friend", "outsider", "newcomer", "example", "com"}

in_every_language = pytest.mark.parametrize("language", LANGUAGES)
in_every_domain = pytest.mark.parametrize("domain", DOMAINS)


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def translated(language, message):
    with translation.override(language):
        words = translation.gettext(message)
    assert words != message, f"No {language} for {message!r}. Run: make messages"
    return words


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    need("xgettext", package="gettext")
    return extract(tmp_path_factory.mktemp("source"))


@in_every_language
@in_every_domain
def test_no_string_is_missing_or_fuzzy(fresh, language, domain):
    catalog = read(catalog_path(fresh, language, domain))
    assert [each.id for each in catalog if each.fuzzy or not all(forms(each.string))] == []


@in_every_language
@in_every_domain
def test_translations_keep_placeholders_and_tags(language, domain):
    def marks(text):
        """A sentence may need a placeholder more or less often than the English does."""
        found = PLACEHOLDER_OR_TAG.findall(text)
        return {mark: 1 if mark.startswith("%(") else found.count(mark) for mark in found}

    messages = [each for each in read(catalog_path(CATALOGS, language, domain)) if each.id]
    assert [text for each in messages for text in forms(each.string) if marks(text) != marks(forms(each.id)[-1])] == []


@in_every_language
@in_every_domain
def test_plurals_have_as_many_forms_as_the_language(language, domain):
    # Babel pads and trims the forms as it reads, so this looks at the text.
    text = catalog_path(CATALOGS, language, domain).read_text("utf-8")
    expected = int(re.search(r"nplurals=(\d+)", text)[1])
    assert {entry.count("\nmsgstr[") for entry in text.split("\n\n") if "\nmsgid_plural " in entry} == {expected}


def test_xgettext_finds_every_string_in_the_scripts(fresh):
    scripts = "\n".join(path.read_text("utf-8") for path in (ROOT / "static/js").rglob("*.js"))
    written = set(re.findall(rf"(?<![\w.])(?:_|ngettext)\(\s*{STRING}", scripts))
    found = {forms(each.id)[0] for each in read(catalog_path(fresh, LANGUAGES[0], "djangojs")) if each.id}
    assert {text.replace('\\"', '"') for text in written} == found


def test_borrowed_strings_are_still_the_libraries_own():
    """An upgrade that rewords one would leave our translation unused."""
    source = "".join(
        path.read_text("utf-8")
        for folder in [
            Path(allauth.__file__).parent,
            *(Path(django.__file__).parent / name for name in ("core", "forms", "contrib/auth", "utils")),
        ]
        for pattern in ("*.py", "*.txt")
        for path in folder.rglob(pattern)
    )
    source = re.sub(r"\{\{ ?(\w+) ?\}\}", r"%(\1)s", re.sub(r'"\n\s*"', "", source))
    borrowed = re.sub(r'"\n\s*"', "", (CATALOGS / "borrowed.py").read_text("utf-8").split('"""')[2])
    assert [text for text in re.findall(STRING, borrowed) if text not in source] == []


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("ja-JP,en;q=0.8", "ja"),
        ("zh-TW", "zh-hant"),
        ("zh-HK", "zh-hant"),
        ("zh-Hant-TW", "zh-hant"),
        ("zh-CN", "zh-hans"),
        ("zh", "zh-hans"),
        ("ko-KR,ko;q=0.9", "ko"),
        ("fr,ja;q=0.5", "ja"),
        ("fr", "en"),
    ],
)
def test_the_browser_s_language_is_the_default(guest, header, language):
    assert f'<html lang="{language}"' in guest.get("/", headers={"Accept-Language": header}).text


def test_a_guest_s_choice_outlasts_the_browser_s_language_and_keeps_the_game(guest):
    board = guest.start().get_absolute_url()
    assert guest.post("/preferences/", {"language": "ja", "next": board}).url == board
    assert "この4色で決定" in guest.get(board, headers={"Accept-Language": "zh-TW"}).text


def test_an_account_s_choice_follows_it_to_another_browser(owner):
    owner.post("/preferences/", {"language": "zh-hant"})
    assert "猜數字" in Visitor(owner.user).get("/", headers={"Accept-Language": "ja"}).text


@pytest.mark.parametrize(
    ("language", "scores"),
    [
        ("en", ["0A 3B", "0A 1B", "1A 0B", "0A 0B", "0 hits 0 blows", "1A2B", "0A0B"]),
        ("ja", ["0A 3B", "0A 1B", "1A 0B", "0A 0B", "0ヒット 0ブロー", "1A2B", "0A0B"]),
        ("ko", ["0S 3B", "0S 1B", "1S 0B", "아웃", "아웃", "1스트라이크 2볼", "아웃"]),
    ],
)
def test_scores_are_written_as_the_language_s_players_write_them(language, scores):
    tags = [f'{{% scored "1234" "{guess}" False %}}' for guess in ("0123", "4567", "1089", "5678")]
    tags += ['{% scored "1111" "2222" %}', "{{ some|score_words:False }}", "{{ none|score_words:False }}"]
    with translation.override(language):
        values = Context({"some": Score(1, 2), "none": Score(0, 0)})
        drawn = [Template("{% load pegs %}" + tag).render(values) for tag in tags]
    assert [" ".join(" ".join(Wording(html).texts).split()) for html in drawn] == scores


@pytest.mark.parametrize(
    ("language", "heard"), [("en", ["0 hits, 0 blows", "4 hits, 0 blows"]), ("ko", ["아웃", "4스트라이크, 0볼"])]
)
def test_a_small_board_says_its_scores(language, heard):
    game = SimpleNamespace(answer="1111", codes="2222 1111", in_colors=True)
    with translation.override(language):
        assert re.findall('class="spoken">([^<]*)', small_board(game)) == heard


def test_a_korean_finds_and_shares_the_game_by_the_name_that_they_know(db):
    guest = Visitor(headers={"Accept-Language": "ko"})
    home = guest.get("/").text
    assert re.search("<title>[^<]*숫자야구", home)
    assert re.search('name="description"[^>]*숫자야구', home)
    game = guest.start("daily")
    guest.guess(game, game.answer)
    assert guest.get("/daily/").context["share"].startswith("숫자야구 Hit & Blow")


@in_every_language
def test_a_page_gets_the_strings_of_its_own_scripts_and_no_others(guest, language):
    def strings_at(address):
        return json.JSONDecoder().raw_decode(guest.get(address).text.partition("newcatalog = ")[2])[0]

    def strings_of(path):
        page = guest.get(path, headers={"Accept-Language": language}).text
        return strings_at(re.search(r'src="(/i18n/[^"]+)"', page)[1])

    ours = read(catalog_path(CATALOGS, language, "djangojs"))
    home, duel = strings_of("/"), strings_of(guest.start("cpu").get_absolute_url())
    assert duel["Your turn"] == ours["Your turn"].string
    assert {"%(count)s hit", "Set your code"} & duel.keys() == {"%(count)s hit"}
    assert "Copied" in " ".join(home)  # of a script that is loaded on demand
    assert "Your turn" not in home
    assert strings_at(f"/i18n/{language}.0.js").keys() == {forms(each.id)[0] for each in ours if each.id}


def test_every_script_with_strings_is_one_that_the_catalog_finds():
    """It finds those that the head of a page names, and what they import."""
    pages = [path.read_text("utf-8") for path in (ROOT / "templates").rglob("*.html")]
    heads = [head for page in pages for head in re.findall(r"(?s){% block scripts %}.*?{% endblock", page)]
    named = re.findall(r"'js/([^'.]+)\.js'", "".join([*heads, (ROOT / "templates/base.html").read_text("utf-8")]))
    folder = ROOT / "static/js"
    worded = {path for path in folder.rglob("*.js") if "i18n.js" in path.read_text("utf-8")}
    assert worded <= {folder / f"{name}.js" for name in reached_from(tuple(named))}


@in_every_language
def test_an_api_refusal_is_translated(db, language):
    guest = Visitor(headers={"Accept-Language": language})
    message = guest.guess(guest.start(digits=4), "1123").json()["error"]["message"]
    expected = translated(language, "You used %(symbol)s more than once. The digits must all differ.")
    assert message == expected % {"symbol": 1}


def test_two_players_of_a_match_get_socket_errors_in_their_own_languages(connect, match, owner, friend):
    owner.post("/preferences/", {"language": "ja"})
    friend.post("/preferences/", {"language": "zh-hant"})
    first, second = (connect(f"/ws/games/{match.pk}/", player) for player in (owner, friend))
    first.state(), second.state()
    second.send("guess", code=miss(match), turn=0)
    assert second.next("error")["error"]["message"] == translated("zh-hant", "It is your opponent’s turn.")
    first.send("guess", code="1123", turn=0)
    assert first.next("error")["error"]["message"].startswith(translated("ja", "red"))


@in_every_language
def test_an_email_is_translated(guest, owner, language):
    guest.post("/accounts/password/reset/", {"email": owner.user.email}, headers={"Accept-Language": language})
    [sent] = mail.outbox
    assert sent.subject.endswith(translated(language, "Reset your password"))
    assert english_in(re.sub(r"http\S+", "", sent.body), language) == set()


@in_every_language
def test_the_mails_and_pages_of_signing_up_and_of_giving_proof_are_translated(db, mailbox, language):
    guest, address = Visitor(headers={"Accept-Language": language}), "newcomer@example.com"
    form = {"username": "newcomer", "email": address, "password1": PASSWORD}
    pages = [guest.post("/accounts/signup/", form, follow=True), guest.post(mailbox.link_for(address), follow=True)]
    pages.append(guest.get("/accounts/reauthenticate/code/"))
    pages.append(guest.post("/accounts/reauthenticate/code/", {"recipient": address}, follow=True))
    pages.append(guest.post("/accounts/delete/", {"proof": PASSWORD}, follow=True))
    mails = [sent["Subject"] + sent.get_body(["plain"]).get_content() for sent in mailbox.mails]
    assert len(mails) == 3
    for text in [page.text for page in pages] + [re.sub(r"http\S+|\b[A-Z0-9-]{6,}\b", "", text) for text in mails]:
        assert english_in(text, language) == set()


class Wording(HTMLParser):
    """All that a page shows or says to a screen reader."""

    def __init__(self, html):
        super().__init__()
        self.texts = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.texts += [value or "" for name, value in attributes if name in ("aria-label", "title", "placeholder")]

    def handle_data(self, data):
        if not self.cdata_elem or self.cdata_elem in ("title", "textarea"):
            self.texts.append(data)


def english_in(html, language):
    """The texts with a Latin word that is neither a name nor kept by a translation, as JSON and Google are."""

    def words(text):
        return set(re.findall(r"[A-Za-z]{3,}", text))

    catalog = catalog_path(CATALOGS, language, "django").read_text("utf-8")
    kept = words(PLACEHOLDER_OR_TAG.sub(" ", " ".join(re.findall(rf"msgstr\S* {STRING}", catalog))))
    return {text.strip() for text in Wording(html).texts if words(text) - kept - NAMES}


@pytest.fixture
def speaker(language, owner):
    owner.post("/preferences/", {"language": language})
    return owner


@in_every_language
def test_a_guest_s_pages_hold_no_english(owner, language):
    guest = Visitor(headers={"Accept-Language": language})
    paths = ["", "guide", "cpu", "digits", "daily", "play", "arena", "leaderboard", "players/owner", "privacy", "terms"]
    paths += ["contact", "accounts/login", "accounts/signup", "accounts/password/reset", "accounts/inactive"]
    for path in paths:
        page = guest.get(f"/{path}/" if path else "/")
        assert (path, page.status_code, english_in(page.text, language)) == (path, 200, set())
    assert english_in(guest.get("/nowhere/").text, language) == set()


@in_every_language
def test_a_player_s_pages_hold_no_english(speaker, match, language):
    games = [match, speaker.start(), speaker.start("cpu"), speaker.start("daily"), speaker.start("arena", level=3)]
    pages = [speaker.get(game.get_absolute_url()) for game in games] + [speaker.get("/")]
    for game in games[1:]:
        speaker.guess(game, miss(game))
        speaker.guess(game, game.answer)
        pages.append(speaker.get(f"/games/{game.pk}/review/"))
    paths = ["daily", "play", "arena", "leaderboard", "friends", "players/owner", "players/friend", "report/friend"]
    paths += [f"accounts/{name}" for name in ("settings", "email", "password/change", "3rdparty", "delete", "logout")]
    paths += ["accounts/data", "accounts/reauthenticate", "accounts/confirm-email"]
    for page in pages + [speaker.get(f"/{path}/", follow=True) for path in paths]:
        path = page.request["PATH_INFO"]
        assert (path, page.status_code, english_in(page.text, language)) == (path, 200, set())


@in_every_language
def test_a_guest_s_form_errors_hold_no_english(owner, language):
    guest = Visitor(headers={"Accept-Language": language})
    for path, fields in [
        ("/accounts/signup/", {"username": ""}),
        ("/accounts/signup/", {"username": "owner", "email": "owner", "password1": "1234"}),
        ("/accounts/signup/", {"username": "x" * 200, "email": "newcomer@example.com", "password1": "short"}),
        ("/accounts/login/", {"login": "owner", "password": "wrong"}),
        ("/accounts/password/reset/", {"email": "owner"}),
        ("/contact/", {"email": "owner", "text": "1" * 4001}),
    ]:
        page = guest.post(path, fields).text
        assert "errorlist" in page or 'role="alert"' in page, fields
        assert english_in(page, language) == set()


@in_every_language
def test_a_player_s_form_errors_and_notices_hold_no_english(speaker, friend, language):
    new = "another horse 43"
    for path, fields in [
        ("/accounts/password/change/", {"oldpassword": "wrong", "password1": "1234", "password2": "1234"}),
        ("/accounts/password/change/", {"oldpassword": PASSWORD, "password1": new, "password2": "other"}),
        ("/accounts/email/", {"action_add": "", "email": "owner"}),
        ("/accounts/email/", {"action_add": "", "email": "newcomer@example.com"}),
        ("/accounts/delete/", {"proof": "wrong"}),
        ("/report/friend/", {"reason": "0"}),
        ("/accounts/password/change/", {"oldpassword": PASSWORD, "password1": new, "password2": new}),
        ("/accounts/logout/", {}),
    ]:
        page = speaker.post(path, fields, follow=True, headers={"Accept-Language": language})
        assert (path, page.status_code, english_in(page.text, language)) == (path, 200, set())


@pytest.mark.parametrize(("language", "monday"), [("ja", "月"), ("zh-hans", "周一"), ("zh-hant", "週一"), ("ko", "월")])
def test_a_calendars_weekdays_are_short(guest, language, monday):
    assert f'<th scope="col">{monday}</th>' in guest.get("/daily/archive/", headers={"Accept-Language": language}).text
