import itertools

import pytest

from tests.builders import roster, write


@pytest.fixture
def files(tmp_path):
    numbers = itertools.count()
    return lambda content: write(tmp_path / f"input-{next(numbers)}", content)


@pytest.fixture
def seated(hopper, files):
    hopper.load(files(roster(range(1, 11))))
    return hopper
