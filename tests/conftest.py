"""The cast: `owner` and `friend` are friends, `outsider` knows neither, `staff` is a superuser."""

import pytest
from django.core.cache import caches
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from accounts.models import Friendship, User
from accounts.signals import account_closed, guest_claimed
from games.matches.modes import RANDOM_MATCH
from games.matches.seating import seat_players
from hitblow_site.base.models import Heartbeat
from tests.support.clients import PASSWORD, Visitor, open_socket
from tests.support.mailbox import Mailbox
from tests.support.server import Server
from tests.support.waiting import until

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", report.longrepr[-1]
    return report


@pytest.fixture(autouse=True)
def clean_process():
    """Rate limits and the active language would otherwise carry over from one test to the next."""
    yield
    for cache in caches.all():
        cache.clear()
    translation.deactivate()


@pytest.fixture(autouse=True)
def no_stray_heartbeat(request):
    """An earlier module's server stamps once more after the last flush, and that row would hold up every clock."""
    if "db" in request.fixturenames and "module_server" not in request.fixturenames:
        request.getfixturevalue("db")
        Heartbeat.objects.all().delete()


@pytest.fixture(params=["as installed", "reversed"])
def any_app_order(request, monkeypatch):
    """Runs a test again with the apps hearing of a claimed guest or a closed account in the opposite order."""
    if request.param == "reversed":
        for signal in (guest_claimed, account_closed):
            monkeypatch.setattr(signal, "receivers", signal.receivers[::-1])


@pytest.fixture
def sign_up(db):
    return lambda name: Visitor(User.objects.create_user(name, f"{name}@example.com", PASSWORD))


@pytest.fixture
def guest(db):
    return Visitor()


@pytest.fixture
def owner(sign_up):
    return sign_up("owner")


@pytest.fixture
def friend(sign_up, owner):
    friend = sign_up("friend")
    Friendship.objects.create(sender=owner.user, receiver=friend.user, accepted=True)
    return friend


@pytest.fixture
def outsider(sign_up):
    return sign_up("outsider")


@pytest.fixture
def staff(db):
    return Visitor(User.objects.create_superuser("staff", "staff@example.com", PASSWORD))


@pytest.fixture
def match(owner, friend):
    """A random match in which `owner` moves first."""
    return seat_players(RANDOM_MATCH, owner.user.pk, friend.user.pk)


@pytest.fixture(scope="module")
def module_server(django_db_setup):
    """Not for the whole session: its ticker would act on other modules' data."""
    # A busy machine is no outage, and one test's announcements must not reach the next.
    with Server({"QUEUE_OPEN_AFTER": 1, "HEARTBEAT_STALE": 60, "BULLETINS_KEPT": 0}) as server:
        yield server


@pytest.fixture
def server(module_server, transactional_db):
    """Real daphne on the test's database. A traceback in its output fails the test."""
    seen = len(module_server.output)
    until(Heartbeat.objects.exists)  # the last test's flush looked like an outage; let the server get over it
    yield module_server
    assert "Traceback" not in module_server.output[seen:], module_server.output[seen:]


@pytest.fixture
def connect(server):
    opened = []

    def connect(path, visitor=None, **options):
        opened.append(open_socket(server.url + path, visitor, **options))
        return opened[-1]

    yield connect
    for socket in opened:
        socket.close()


@pytest.fixture
def mailbox(settings):
    """Puts the site in the state that EMAIL_URL does, with a real SMTP server behind it."""
    with Mailbox() as mailbox:
        settings.SMTP, settings.ACCOUNT_EMAIL_VERIFICATION = True, "mandatory"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mailbox.port
        yield mailbox
