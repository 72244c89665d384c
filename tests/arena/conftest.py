import pytest

from tests.support.staff import appoint


@pytest.fixture
def manager(sign_up):
    return appoint(sign_up("manager"), "Event managers")
