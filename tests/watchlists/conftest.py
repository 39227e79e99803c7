import pytest

from tests.fakes.destinations import Chat, Mail
from tests.watchlists.desk import Desk


@pytest.fixture
def desk(hopper):
    return Desk(hopper)


@pytest.fixture
def chat():
    with Chat() as server:
        yield server


@pytest.fixture
def mail():
    with Mail() as server:
        yield server
