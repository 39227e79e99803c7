from contextlib import ExitStack
from unittest.mock import patch

import pytest

from hopper.core.settings import load_settings
from hopper.web.app import create_app
from tests.console import HOME, Console
from tests.fakes.prefect import FakePrefect


@pytest.fixture
def prefect(hopper):
    with FakePrefect() as fake:
        fake.serve(hopper)
        yield fake


@pytest.fixture
def open_console(hopper):
    def open_(console=True, **variables):
        stack.enter_context(patch.dict("os.environ", hopper.env | variables))
        return stack.enter_context(Console(create_app(load_settings(), console), base_url=HOME))

    with ExitStack() as stack:
        yield open_


@pytest.fixture
def console(prefect, open_console):
    return open_console()
