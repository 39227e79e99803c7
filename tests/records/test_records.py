import pytest

from hopper.core.jurisdictions import parse_jurisdictions
from hopper.core.redaction import hide, redact
from hopper.records.identifiers import normalise_identifier
from hopper.records.offices import OFFICES
from hopper.records.sessions import describe_session


@pytest.mark.parametrize(
    ("jurisdiction", "printed", "normal"),
    [
        ("us", "H.R. 3076", "HR 3076"),
        ("us", "h.j.res.7", "HJRES 7"),
        ("md", "SB0100", "SB 100"),
        ("dc", "B26-0001", "B 26-0001"),
        ("ri", "H5688", "HB 5688"),
        ("ny", "SB 11", "S 11"),
        ("nv", "SB272A", "SB 272A"),
        ("co", "HB26-1001", "HB 1001"),
        ("co", "SB 25B-001", "SB 1"),
        ("mi", "HJRA", "HJR A"),
        ("va", "HJR5", "HJ 5"),
        ("ca", "AR7", "HR 7"),
    ],
)
def test_identifiers_have_one_spelling(jurisdiction, printed, normal):
    assert normalise_identifier(jurisdiction, printed) == normal == normalise_identifier(jurisdiction, normal)


@pytest.mark.parametrize("typed", ["NY,TX", "tx ny", '["NY", "TX"]', "New York; Texas", ["ny", "TX,"]])
def test_lists_of_states_are_read_as_typed(typed):
    assert parse_jurisdictions(typed) == ("ny", "tx")


@pytest.mark.parametrize(
    ("state", "name", "hint", "years", "special"),
    [
        ("il", "104th", 2026, (2025, 2026), False),
        ("il", "105th", 2028, (2027, 2028), False),
        ("ny", "2027-2028", 2026, (2027, 2028), False),
        ("ga", "2027_28", 2027, (2027, 2028), False),
        ("ca", "20272028", 2026, (2027, 2028), False),
        ("al", "2027rs", 2026, (2027, 2027), False),
        ("al", "2027s2", 2027, (2027, 2027), True),
        ("tx", "90R", 2027, (2027, 2027), False),
        ("tx", "901", 2027, (2027, 2027), True),
    ],
)
def test_sessions_known_and_new(state, name, hint, years, special):
    session = describe_session(state, name, hint)
    assert ((session.start_year, session.end_year), session.special) == (years, special)


def test_every_chamber_has_an_office():
    assert len(OFFICES) == 2 + 49 * 2 + 1 + 1 + 2
    assert OFFICES["ny", "upper"].id == "new-york-state-senate"


def test_secrets_are_masked_wherever_they_stand():
    hide("constructed/secret")
    text = "a?api_key=abc&b=1 postgresql://me:p@ss@host/db /api/webhooks/1/t constructed%2Fsecret"
    assert redact(text) == "a?api_key=***&b=1 postgresql://me:***@host/db /api/webhooks/*** ***"
