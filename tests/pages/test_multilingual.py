"""What staff write in several languages: events, tournaments and announcements."""

from datetime import timedelta

import pytest
from django.utils import timezone, translation

from arena.models import Event
from arena.races.models import Tournament
from hitblow_site.pages.models import Bulletin
from tests.arena.races import steps as races
from tests.arena.steps import HOUR, hold_event, win
from tests.support.staff import OpenForm, listed

JAPANESE = {"headers": {"Accept-Language": "ja"}}
TEXTS = {
    "name": "冠軍賽",
    "description": "歡迎",
    "language": "zh-hant",
    "translations": {"ja": {"name": "<i>大会", "description": "<i>ようこそ"}, "en": {"name": "Cup"}},
}
MAKERS = {
    Event: lambda **texts: hold_event(2, **texts),
    Tournament: lambda **texts: races.tournament(**texts).tournament,
    Bulletin: lambda **texts: Bulletin.objects.create(starts_at=timezone.now(), ends_at=timezone.now() + HOUR, **texts),
}


@pytest.mark.parametrize(
    ("reader", "expected"),
    [
        ("ja", [("<i>大会", "ja"), ("<i>ようこそ", "ja")]),
        ("en", [("Cup", "en"), ("歡迎", "zh-hant")]),
        ("zh-hans", [("冠軍賽", "zh-hant"), ("歡迎", "zh-hant")]),
    ],
)
def test_each_field_falls_back_to_the_first_text(reader, expected):
    event = Event(**TEXTS)
    with translation.override(reader):
        assert [(text, text.language) for text in (event.local_name, event.local_description)] == expected


def test_every_page_gives_each_reader_their_own_language_as_text(owner, friend):
    event, past = hold_event(2, **TEXTS), hold_event(2, -2 * HOUR, -HOUR, **TEXTS)
    coming, played = races.tournament(owner, **TEXTS), races.tournament(**TEXTS)
    races.played(played, owner, friend)
    MAKERS[Bulletin](**TEXTS)
    hold_event(3, HOUR, timedelta(days=1), **TEXTS)
    previewed = [each.get_absolute_url() for each in (event, past, coming, played)]
    paths = ["/", "/arena/", "/arena/events/", "/leaderboard/", "/races/", "/tournaments/", "/players/owner/"]
    paths += [*previewed, f"{previewed[2]}screen/", owner.start("arena", level=3).get_absolute_url()]
    for path in paths:
        english, japanese = owner.get(path).text, owner.get(path, **JAPANESE).text
        assert '<span lang="en">Cup</span>' in english, path
        assert '<span lang="ja">&lt;i&gt;大会</span>' in japanese, path
        assert [text for text in ("<i>大会", "<i>ようこそ", "Cup<", "冠軍賽", "歡迎") if text in japanese] == [], path
        if path in previewed:
            assert 'og:title" content="Hit &amp; Blow: &lt;i&gt;大会"' in japanese
            assert 'og:description" content="&lt;i&gt;ようこそ"' in japanese


def test_an_ending_names_the_event_for_its_reader_and_what_is_shared_keeps_the_first_text(owner):
    event, race = hold_event(2, **TEXTS), races.tournament(**TEXTS)
    game = win(owner, 2)
    ending = f"/api/games/{game.pk}/ending/"
    assert "Won during “Cup”." in owner.get(ending).json()["lines"]
    assert "<i>大会" in "".join(owner.get(ending, **JAPANESE).json()["lines"])
    assert game.award.event_name == owner.get(f"/api/races/{race.pk}/", **JAPANESE).json()["name"] == "冠軍賽"
    event.delete()
    assert "Won during “冠軍賽”." in owner.get(ending).json()["lines"]


@pytest.mark.parametrize("model", MAKERS)
def test_two_people_write_different_languages_at_once_and_a_new_one_needs_no_migration(staff, settings, model):
    settings.LANGUAGES = [*settings.LANGUAGES, ("fi", "suomi")]
    longest = "長" * model._meta.get_field("description").max_length
    row = MAKERS[model](name="First", description=longest, translations={"zh-hans": {"name": "旧"}})
    one, other = OpenForm(staff, row), OpenForm(staff, row)
    one.save(name_ja="大会", description_ja=longest, **{"name_zh-hans": ""})
    other.save(name_fi="Kisa", language="en")
    row.refresh_from_db()
    assert row.translations == {"ja": {"name": "大会", "description": longest}, "fi": {"name": "Kisa"}}
    assert (row.language, listed(staff, model, q="大会")) == ("en", [row])
    assert "The first text is in this language" in OpenForm(staff, row).save(name_en="Second").text
    assert "at most" in OpenForm(staff, row).save(name_ja="長" * 61).text
