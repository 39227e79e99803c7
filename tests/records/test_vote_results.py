"""Each case is named for the legislature whose votes Open States gives so."""

import pytest

from hopper.records import RollCall
from hopper.records.vote_results import Line, believed_result


@pytest.mark.parametrize(
    ("where", "identifier", "motion", "yes", "no", "given", "believed"),
    [
        ("nh", "SB 552", "Veto Override", 161, 142, True, None),
        ("nh", "SB 468", "Veto Override", 257, 44, True, True),
        ("nh", "SB 661", "Veto Override", 84, 216, False, False),
        ("nh", "CACR 14", "OTP", 182, 157, True, None),
        ("nh", "HB 14", "OTP", 182, 157, True, True),
        ("ak", "HB 69", "(H) GOVERNOR VETO SUSTAINED Y33 N27", 33, 27, True, None),
        ("ak", "HB 53", "(H) RESCIND ACTION (FAILED) AM 9 PASSED", 28, 12, True, True),
        ("ak", "HB 53", "(S) EFFECTIVE DATE(S) FAILED Y13 N6", 13, 6, False, False),
        ("oh", "SR 69", "Reported", 5, 0, False, None),
        ("oh", "HB 1", "Reported", 7, 6, False, None),
        ("ne", "LB 1", "Clouse FA1056 adopted", 43, 0, False, None),
        ("ne", "LB 1", "Clouse FA1057 lost", 23, 17, False, False),
        ("il", "HB 1", "Motion", 115, 0, False, None),
        ("va", "HR 1", "Laid on Clerk's Desk", 0, 0, False, None),
        ("sc", "H 1", "Table Motion to Commit", 29, 63, True, None),
        ("nd", "HB 1", "Motion for final passage on HB 1", 47, 40, False, False),
        ("nc", "HB 1", "M11 Not Concur", 111, 2, True, True),
        ("wi", "SB 1", "Senate Amendment 1 rejected, Ayes 17, Noes 15", 17, 15, True, True),
    ],
)
def test_a_vendors_guess_is_dropped_where_it_is_in_doubt(where, identifier, motion, yes, no, given, believed):
    assert believed_result(RollCall(date=None, motion=motion, yes=yes, no=no, passed=given), identifier) is believed


def test_a_published_result_always_stands():
    call = RollCall(date=None, motion="On Overriding the Veto", yes=290, no=145, passed=False, result="Failed")
    assert believed_result(call, "HR 1") is False


@pytest.mark.parametrize(
    ("where", "yes", "no", "lines", "believed"),
    [
        ("ga", 95, 67, [("lower", "House Third Reading Lost", "FAILED")], None),
        ("ga", 161, 10, [("lower", "House Third Reading Lost", "FAILED")], True),
        ("ga", 95, 67, [("upper", "Senate Local Lost", "FAILED")], True),
        ("nv", 27, 10, [("upper", "Passed. (Yeas: 18, Nays: None.) Lost. (Yeas: 27, Nays: 10.)", "FAILED")], None),
        ("nv", 27, 10, [("upper", "Passed. (Yeas: 27, Nays: 10.) Lost. (Yeas: 9, Nays: 8.)", "FAILED")], True),
        ("il", 56, 37, [("lower", "Floor Amendment No. 2 Motion to Concur Lost 056-037-006", "OTHER")], None),
        ("nd", 54, 36, [("lower", "Failed, yeas 46 nays 45", "FAILED"), ("lower", "Passed", "PASSED")], True),
        ("nh", 200, 157, [("lower", "Inexpedient to Legislate: MA RC 200-157", "FAILED")], True),
    ],
)
def test_a_guess_is_dropped_where_the_days_history_says_that_it_lost(where, yes, no, lines, believed):
    call = RollCall(date=None, motion="Vote", chamber="lower", yes=yes, no=no, passed=True)
    assert believed_result(call, "HB 1", [Line(*line) for line in lines]) is believed
