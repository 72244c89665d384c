import pytest

from tests.arena.races import steps


@pytest.fixture
def lobby(owner):
    """A race that `owner` hosts, with nobody in it."""
    return steps.host(owner, name="Friday race")


@pytest.fixture
def running(owner, friend):
    """A race of theirs that has begun, with `friend` in it."""
    return steps.held(owner, friend)
