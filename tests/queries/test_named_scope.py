"""Every command takes a bill by the same names. The bills are constructed."""

import pytest

from hopper.core.errors import UsageError
from hopper.core.settings import Settings
from hopper.queries.meetings import MeetingFilter, list_meetings
from hopper.queries.named_scope import narrowed_to_bills
from hopper.sourcekit.steps import Scope
from tests.builders import bills, person, roster, write


def test_each_name_serves_each_command_and_gives_ingest_its_scope(hopper):
    files = {"members.json": roster([person(1)])} | bills([3], congress=118)
    hopper.load(write(hopper.home / "in", files))
    settings = Settings(database_url=hopper.url)

    def scope(*names, **given):
        return narrowed_to_bills(settings, Scope(bills=names, **given))

    bill_id = str(hopper.one("SELECT id FROM entities_bills"))
    for name in (bill_id, "118-hr-3", "us/118/HR3", "H.R. 3 (118th)", "US 118 hr3"):
        assert scope(name) == Scope(("us",), congress=118, bills=("HR 3",)), name
        assert "us/118/HR 3" in hopper("trace", name).out
        assert hopper("bill", name, "--json").json["identifier"] == "HR 3"
        assert "HR 3" in hopper("export", "bills", "--bill", name).out
        assert list_meetings(hopper.db, MeetingFilter(bill=name)).items == []
    assert scope("us/117/S9", "S10") == Scope(("us",), congress=117, bills=("S 9", "S10"))
    assert scope("tx/2025/SB2") == Scope(("tx",), 2025, bills=("SB 2",))
    assert scope("Texas SB 2", session_year=2023) == Scope(("tx",), 2023, bills=("SB 2",))
    # As for a bare number, the source reads its newest session, whichever is held.
    assert scope("us HR3") == Scope(("us",), bills=("HR 3",))
    assert scope("S1234-2021", "SC 12", "A00/7") == Scope(bills=("S1234-2021", "SC 12", "A00/7"))
    for names, given, said in (
        (("ny S11", "tx SB2"), {}, "one legislature"),
        ((bill_id,), {"congress": 119}, "one legislature"),
        (("ny S11",), {"states": ("tx",)}, "one legislature"),
        (("tx/89R/SB2",), {}, "Give its year"),
        (("HR 9 (117th)",), {}, "does not say which"),
    ):
        with pytest.raises(UsageError, match=said):
            scope(*names, **given)
