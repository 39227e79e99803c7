import pytest

from tests.fakes.congress import KEY, FakeCongress


@pytest.fixture
def congress(hopper):
    with FakeCongress() as fake:
        hopper.point("federal", "congress", fake.url)
        hopper.env["CONGRESS_API_KEY"] = KEY
        yield fake
