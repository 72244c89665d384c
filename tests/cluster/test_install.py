"""The package, installed far from the checkout, must bring the whole site with it."""

import re
import shutil
import subprocess
import sys

import pytest
import requests

from tests.support.commands import operators_environment
from tests.support.programs import free_port, need
from tests.support.server import ROOT
from tests.support.waiting import until

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as one commit, so that nothing ignored, such as a compiled translation, comes along."""
    git, folder = need("git", package="git"), tmp_path_factory.mktemp("repository")
    ignore = shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__", "tests")
    shutil.copytree(ROOT, folder, ignore=ignore, dirs_exist_ok=True)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for step in ("init", "add --all", "commit -m Test", "clean -dfX"):
        run(git, *author, *step.split(), cwd=folder)
    return folder


@pytest.fixture(params=["wheel", "git"])
def package(request, repository, tmp_path):
    if request.param == "git":
        return f"git+{repository.as_uri()}"
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, repository, cwd=tmp_path)  # by the sdist
    return next(tmp_path.glob("*.whl"))


@pytest.fixture
def launch(tmp_path):
    """Starts a server in an empty folder, with no data yet, and gives its URL once it answers."""
    processes, port = [], free_port()

    def launch(*command, **environment):
        environment = operators_environment(HITBLOW_DATA_DIR=tmp_path / "data", **environment)
        processes.append(subprocess.Popen([*command, str(port)], cwd=tmp_path, env=environment))
        until(answers, timeout=120)
        return f"http://127.0.0.1:{port}"

    def answers():
        assert processes[0].poll() is None
        try:
            return requests.get(f"http://127.0.0.1:{port}/healthz", timeout=60).ok
        except requests.ConnectionError:
            return False

    yield launch
    for process in processes:
        process.kill()
        process.wait()


def check_site(url):
    browser = requests.Session()
    home = browser.get(url)
    assert "Play now" in home.text
    for asset in re.findall(r'(?:href|src)="(/static/[^"#]+)', home.text):
        assert browser.get(url + asset).ok

    headers = {"X-CSRFToken": browser.cookies["csrftoken"]}
    game = browser.post(f"{url}/api/games/", json={"mode": "solo", "repeats": True}, headers=headers).json()
    assert browser.post(f"{url}/api/games/{game['id']}/hint/", headers=headers).json()["code"] == "1123"  # the book's
    duel = {"mode": "cpu", "level": "perfect", "first": "cpu"}
    game = browser.post(f"{url}/api/games/", json=duel, headers=headers).json()
    assert game["outcome"] or browser.post(f"{url}/api/games/{game['id']}/hint/", headers=headers).ok  # reads book.npz


def test_an_installed_package_serves_the_whole_site(package, tmp_path, launch):
    target = tmp_path / "installed"
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", target, package, cwd=tmp_path)
    (target / "hitblow_site" / "static" / "installed.txt").touch()  # to tell it from the checkout
    url = launch(target / "bin" / "hitblow", "serve", "--port", PYTHONPATH=target)

    check_site(url)
    assert requests.get(f"{url}/static/installed.txt").ok
    japanese = requests.get(url, headers={"Accept-Language": "ja"})
    assert japanese.ok
    assert "Play now" not in japanese.text


def test_runserver_serves_the_checkout(tmp_path, launch):
    manage = [sys.executable, ROOT / "manage.py"]
    subprocess.run([*manage, "migrate"], env=operators_environment(HITBLOW_DATA_DIR=tmp_path / "data"), check=True)
    check_site(launch(*manage, "runserver", "--noreload"))
