"""A special session that was staged under the regular one, as the first release did. All is constructed."""

from datetime import timedelta

import pytest

from hopper import sql
from tests.builders import write
from tests.fakes.legiscan import SUNDAY, Session, archive

HELD = """
    SELECT session, identifier, title, (SELECT count(*) FROM roll_calls WHERE bill_id = b.id)
    FROM entities_bills b WHERE NOT hidden ORDER BY 1, 2"""
SPECIAL = ("2024S1", "SB 1", "Special", 1)


def dataset(path, title, first_id, built, folder="Session"):
    session = Session("or", 2024)
    session.add("SB1", title=title, history=(("2024-02-05", "Introduced", "S"),), votes=({1: 1},))
    session.bills[0].id = first_id
    files = {name.replace("/Session/", f"/{folder}/"): body for name, body in session.csv_files().items()}
    return write(path, archive(files, built))


@pytest.mark.slow
@pytest.mark.parametrize("how", ["upgrade", "import again"])
def test_its_bills_move_to_their_own_session_and_leave_room(hopper, tmp_path, how):
    folder = "2024-2024_1st_Special_Session"
    hopper.load(dataset(tmp_path / "unmarked", "Special", 9001, SUNDAY))
    assert hopper.rows(HELD) == [("2024R1", *SPECIAL[1:])]
    if how == "upgrade":
        hopper.db.execute("UPDATE bill_staging SET path_inside = %s", [f"OR/{folder}/csv/bills.csv"])
        hopper.db.execute(sql.migrations()[34])
        hopper("promote")
        assert hopper.rows(HELD) == [SPECIAL]
    hopper.load(dataset(tmp_path / "marked", "Special", 9001, SUNDAY, folder))
    assert hopper.rows(HELD) == [SPECIAL]
    hopper.load(dataset(tmp_path / "regular", "Regular", 8001, SUNDAY - timedelta(weeks=30)))
    assert hopper.rows(HELD) == [("2024R1", "SB 1", "Regular", 1), SPECIAL]
