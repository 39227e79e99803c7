"""Real days, through the real flows, to a webhook and a mail server, checked against the vendors' files."""

import json
import os
import re
import subprocess
import sys
import tarfile
from collections import Counter
from datetime import UTC, datetime
from unittest.mock import patch

import pytest

from hopper.core import clock
from tests.fakes.destinations import TOKEN

pytestmark = [pytest.mark.corpus, pytest.mark.slow]

#: Some move, some gain only a fiscal note, some lie still, and two are not filed until the second day.
PASTED = """
    HB 17, HB 123: the one to watch
    HB233, HB301, HB332, HB363, HB380, HB408, HB414
    SB 32 and SB 100
    SB228; SB261; SJR43
    HB 116, 183, 341
    HB 1 HB 3 SB 1 SB 2 SB 3
    HB 532
    SB 334
    AR 2023 SB 270"""


def bills_in(archive):
    with tarfile.open(archive) as files:
        bills = [json.load(files.extractfile(file)) for file in files if re.search(r"bill_.*\.json", file.name)]
    return {re.sub(r"(\d+)", r" \1", bill["identifier"]): bill for bill in bills}


def gained(before, after, part, field):
    return Counter(" ".join(each[field].split()) for each in after[part]) - Counter(
        " ".join(each[field].split()) for each in before[part]
    )


def told(bodies):
    """By bill, its lines. A bill that is told of twice fails the test."""
    items = [item.splitlines() for body in bodies for item in body.split("\n\n")]
    assert all(item[-1].startswith("https://bills.example/bills/") for item in items)
    found = {re.match(r"\w+ \w+ \d+", heading)[0]: [line[2:] for line in lines] for heading, *lines, _ in items}
    assert len(found) == len(items)
    return found


def test_a_list_of_25_pasted_bills_is_told_exactly_what_happened(hopper, corpus, chat, mail, tmp_path):
    def run_on(day, path, *options):
        environment = os.environ | hopper.env | {"HOPPER_TODAY": day, "PREFECT_HOME": str(tmp_path / "prefect")}
        command = [sys.executable, "-m", "hopper", "run", "--from", path, *options]
        result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=900)
        assert result.returncode == 0, result.stderr
        assert TOKEN not in result.stdout + result.stderr
        posted = told(message.removeprefix("**News for Desk**\n") for message in chat.take())
        [(subject, body)] = mail.take()
        assert (subject, told([body])) == ("News for Desk", posted)
        return posted

    first, second = (corpus / f"openstates/scrape/al-2026rs-asof-2026-03-0{day}.tar.gz" for day in (3, 4))
    earlier, later = (corpus / f"legiscan/api/getBill_2023-03_{when}.tar.gz" for when in ("earlier", "later"))
    hopper.env |= {"HOPPER_SITE_URL": "https://bills.example", "HOPPER_TODAY": "2023-03-10"}
    hopper("import", earlier, "--state", "AR")
    hopper("promote")
    hopper.env["HOPPER_TODAY"] = "2026-03-03"
    hopper("import", corpus / "openstates/people-current.tar.gz", "--state", "AL")
    hopper.load(first)
    reports = hopper("watchlist", "add", "Desk", PASTED, "--state", "AL", "--wait", "--json").json
    assert Counter(report["fate"] for report in reports) == {"added": 23, "waiting": 2}
    for address in (chat.address, mail.address):
        hopper("watchlist", "notify", "Desk", address)

    assert run_on("2023-03-13", later, "--state", "AR") == {
        "AR SB 270": ["Hearing set: House Judiciary Committee, Mar 14, 2023, 10:00 AM CDT, Room 149"]
    }
    with patch.object(clock, "now", lambda: datetime(2023, 3, 14, 13, tzinfo=UTC)):
        digest = hopper("digest", "Desk", "--days", 2).out.split("\n\n")
    assert digest[1].startswith("Today, 10:00 AM CDT: AR House Judiciary Committee, Room 149\n- SB 270: ")

    news, before, after = run_on("2026-03-04", second), bills_in(first), bills_in(second)
    for number in ("HB 532", "SB 334"):
        assert news.pop(f"AL {number}") == ["New bill, introduced Mar 3, 2026. Status: In committee"]
    expected = {}
    for number in (report["detail"].split(" (")[0][3:] for report in reports[:22]):
        actions = gained(before[number], after[number], "actions", "description").elements()
        # Alabama lists a floor amendment among the versions, under the motion that adopted it.
        papers = gained(before[number], after[number], "versions", "note").elements()
        versions = [name for name in papers if "Adopted Roll Call" not in name]
        if lines := [*(f"Mar 3, 2026: {each}" for each in actions), *(f"New text: {each}" for each in versions)]:
            expected[f"AL {number}"] = sorted(lines)
    statuses = {name: lines.pop(0) for name, lines in news.items() if lines[0].startswith("Status: ")}
    assert {name: sorted(lines) for name, lines in news.items()} == expected
    assert len(expected) == 14
    assert statuses == {
        f"AL {number}": f"Status: {change}"
        for change, numbers in {
            "Out of committee (was: In committee)": ("HB 233", "SB 261"),
            "Passed one chamber (was: Out of committee)": ("HB 123", "HB 301", "HB 332", "HB 380", "SB 32"),
            "Enacted (was: Sent for signature)": ("HB 408", "SB 100", "SJR 43"),
        }.items()
        for number in numbers
    }
    hopper("watchlist", "send")
    assert (chat.take(), mail.take()) == ([], [])
