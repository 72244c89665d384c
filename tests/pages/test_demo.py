import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
import requests
from django.core.management import CommandError, call_command

from games.engine import VARIANTS
from games.models import Game
from games.modes import MODES
from hitblow_site.pages.profile.sections import SECTIONS
from tests.cluster.replays import check_races_equal_a_replay
from tests.support.databases import using_database
from tests.support.server import ROOT
from tests.support.waiting import until


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """`hitblow demo`, run in a shell that is set up for a real site."""
    real, scratch = tmp_path_factory.mktemp("real"), tmp_path_factory.mktemp("scratch")
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "tests.server_settings",
        "HITBLOW_HASHED_STATIC": "off",  # saves collecting the files
        "HITBLOW_DATA_DIR": str(real),
        "DATABASE_URL": f"sqlite:///{real}/real.sqlite3",
        "HITBLOW_URL": "https://hitblow.example",
        "TMPDIR": str(scratch),
    }
    log = scratch / "log"
    command = [sys.executable, "manage.py", "demo", "--port", "0"]
    with log.open("w") as out, subprocess.Popen(command, cwd=ROOT, env=environment, stdout=out, stderr=out) as process:
        try:
            until(lambda: process.poll() is not None or "Ctrl-C" in log.read_text(), timeout=200)
            output = log.read_text()
            assert "Ctrl-C" in output
            url = re.search(r"http://127\.0\.0\.1:\d+", output)[0]
            yield SimpleNamespace(url=url, output=output, process=process, real=real, scratch=scratch)
        finally:
            process.kill()


def signed_in(demo, name):
    session = requests.Session()
    session.trust_env = False
    session.get(f"{demo.url}/accounts/login/")
    password = re.search(rf"^ +{name} +(\S+)$", demo.output, re.MULTILINE)[1]
    form = {"login": name, "password": password, "csrfmiddlewaretoken": session.cookies["csrftoken"]}
    session.post(f"{demo.url}/accounts/login/", form)
    return lambda path: session.get(demo.url + path).text


def test_the_printed_passwords_open_two_friends_and_the_admin(demo):
    assert "Remove friend" in signed_in(demo, "sakura")("/players/oliver/")
    assert "Remove friend" in signed_in(demo, "oliver")("/players/sakura/")
    assert "Double Days" in signed_in(demo, "staff")("/admin/arena/event/?status=live")


def test_the_overview_has_30_days_of_players_and_a_week_of_every_figure(demo):
    page = signed_in(demo, "staff")("/admin/")
    assert len(re.findall(r"<b>[1-9]\d*</b> \(accounts:", page)) >= 29  # midnight may have passed since it started
    assert len(re.findall(r'class="value">\s*<strong>', page)) == 8
    assert "<strong>0</strong>" not in page.partition("Games by mode")[2].partition("</section>")[0]


def test_a_tournament_has_given_out_its_trophies_and_another_is_about_to_start(demo):
    page = signed_in(demo, "sakura")
    [held] = set(re.findall(r"/races/(\w{12})/", page("/tournaments/")))
    results = json.loads(page(f"/api/races/{held}/"))
    assert (results["name"], results["state"]) == ("Opening Cup", "over")
    for row in results["rows"][:3]:
        assert f'data-place="{row["rank"]}"' in page(f"/players/{row['name']}/")
    listed = [json.loads(page(f"/api/races/{race}/")) for race in set(re.findall(r"/races/(\w{12})/", page("/races/")))]
    assert {(race["name"], race["state"]) for race in listed} >= {("Daily Open", "lobby"), ("Friday race", "over")}


def test_sakura_has_progress_puzzles_mistakes_and_a_code_that_others_have_played(demo):
    page = signed_in(demo, "sakura")
    profile, home = page("/players/sakura/"), page("/")
    assert [section.name for section in SECTIONS if f'id="{section.name}"' not in profile] in ([], ["trophies"])
    assert json.loads(page("/api/mistakes/"))["due"]
    assert "/players/oliver/" in page("/puzzles/")
    assert "/players/oliver/" in page("/sprint/?period=all")
    [code] = set(re.findall(r"/codes/(\w{12})/", page("/codes/")))
    assert len(json.loads(page(f"/api/codes/{code}/"))["rows"]) == 3
    assert [text for text in ("Daily Open", "Double Days", "A tournament every day") if text not in home] == []


def test_every_kind_of_page_is_labelled(demo):
    page = signed_in(demo, "staff")
    paths = ["/", "/leaderboard/", "/accounts/settings/", "/nowhere/", "/admin/", "/admin/accounts/report/"]
    assert [path for path in paths if "Demo site" not in page(path)] == []


def test_the_sample_games_were_played_to_their_end_and_fill_the_boards(demo, django_db_blocker):
    [database] = demo.scratch.glob("*/hitblow.sqlite3")
    with django_db_blocker.unblock(), using_database(f"sqlite:///{database}"):
        solved = list(Game.objects.filter(reason="solved"))
        assert len(solved) > 100
        assert all(game.position.solvers for game in solved)
        assert {game.mode for game in solved} == set(MODES)
        assert {game.variant for game in solved} == set(VARIANTS)
        check_races_equal_a_replay()
    page = signed_in(demo, "sakura")
    for name in ("arena", "week", "guesses", "rating"):
        assert json.loads(page(f"/api/leaderboard/{name}/"))["rows"], name


def test_it_leaves_nothing_behind_and_never_touched_the_real_site(demo):
    """The last to use `demo`, since it stops it."""
    assert list(demo.scratch.glob("*/hitblow.sqlite3"))
    demo.process.terminate()
    demo.process.wait()
    assert list(demo.scratch.glob("*/hitblow.sqlite3")) == list(demo.real.iterdir()) == []


def test_it_refuses_a_site_that_is_not_a_throwaway(settings):
    settings.DEMO = False
    with pytest.raises(CommandError, match="away from real data"):
        call_command("demo")
