"""A small constructed Congress to read from, and a client for its API."""

import re
from contextlib import contextmanager
from unittest.mock import patch

from fastapi.testclient import TestClient

from hopper.core.settings import load_settings
from hopper.web.app import create_app
from tests.builders import INTRODUCED, PASSED, REFERRED, billstatus, roster, write

REPORTED = ("2025-05-01", "Reported by the Committee on Examples.", "5000")
LATER = ("2025-09-01", "Received in the Senate.", "")
FORMULA = '=HYPERLINK("x") <b>Café</b> & Co. Act'
BILLS = {
    1: {"title": "Tenant Protection Act", "actions": (INTRODUCED, REPORTED, PASSED, LATER), "cosponsors": [2]},
    2: {"title": "House Rules Act", "actions": (INTRODUCED, PASSED), "sponsor": 2},
    3: {"title": "Affordable Housing Act"},
    4: {"title": FORMULA, "summary": "Funds housing and COVID-19 testing.", "actions": (INTRODUCED, REPORTED)},
    5: {"title": "Withdrawn Housing Act", "actions": (INTRODUCED, PASSED)},
    6: {"actions": (INTRODUCED, REFERRED), "cosponsors": [(2, "2025-03-01")]},
    7: {},
}


def files(bills, **fields):
    return {f"{number}.xml": billstatus(number, **given | fields) for number, given in bills.items()}


def load(hopper):
    """HR 5 is hidden."""
    hopper.load(write(hopper.home / "in", {"roster.json": roster([1, 2, 3]), **files(BILLS)}))
    hopper.db.execute("UPDATE bill_staging SET retired_at = now(), merged_at = NULL WHERE identifier = 'HR 5'")
    hopper("promote", "--force")
    return hopper


def id_of(hopper, number):
    return hopper.one("SELECT id FROM entities_bills WHERE identifier = %s", f"HR {number}")


def numbers(bills):
    return [int(bill["identifier"].split()[1]) for bill in bills]


def settings_of(hopper):
    with patch.dict("os.environ", hopper.env):
        return load_settings()


@contextmanager
def client_of(hopper):
    with TestClient(create_app(settings_of(hopper), console=False)) as client:
        yield client


def words(client, path):
    reply = client.get(path)
    assert reply.status_code == 200
    return " ".join(re.sub("<[^>]+>", " ", reply.text).split())
