import pytest

from tests.fakes.openstates_server import FakeOpenStates


@pytest.fixture
def vendor(hopper):
    with FakeOpenStates() as server:
        server.serve(hopper)
        yield server
