import pytest

from tests.pipeline.polling import Scheduler


@pytest.fixture
def scheduler(hopper, monkeypatch):
    """On 5 August 2026, when none of these three states is expected to sit."""
    hopper.env |= {"OPENSTATES_API_KEY": "constructed-key", "HOPPER_STATES": "KS,TX,WY"}
    return Scheduler(hopper, monkeypatch)


@pytest.fixture
def three_tiers(scheduler):
    scheduler.hopper("tier", "WY", "active")
    scheduler.hopper("tier", "Texas", "interim")
    return scheduler
