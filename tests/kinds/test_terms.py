"""The party on a day, and who sits when a term is only guessed. Everyone here is invented."""

from datetime import date

from msgspec.structs import replace

from hopper.core import clock
from hopper.kinds.people.identity import resolve
from hopper.kinds.people.profiles import profiles_of
from hopper.kinds.people.rosters import StagedRoster
from hopper.kinds.staged import Staged
from hopper.records import Member, Term
from hopper.sources.federal.api_members import DETAIL, LIST_ENTRY
from hopper.sources.federal.rosters import ROSTER_SHAPE
from hopper.sources.openstates import people_yaml
from tests import builders
from tests.fakes import congress
from tests.people_files import person, role

NEW_YEARS_EVE, NEW_YEAR = "2026-12-31", "2027-01-02"


def staged(member, source="openstates", as_of="1970-01-01", fetched=False):
    time = clock.midnight(date.fromisoformat(as_of))
    key, rank = f"{member.keys[0]} {as_of}", 30 if source == "legiscan" else 20
    return Staged(
        hash(key), source, "", key, "", b"", time, time if fetched else clock.EPOCH, True, False, rank, member
    )


def stated(number, *roles, fetched=None, **fields):
    member = people_yaml.SHAPE.parse(person(number, None, *roles, **fields))
    return staged(member, as_of=fetched or "1970-01-01", fetched=bool(fetched))


def listed(number, first_year, party="Independent", district=None, as_of=None):
    """As LegiScan lists someone for a session."""
    years = {"start": date(first_year, 1, 1), "end": date(first_year + 2, 1, 1), "approximate": True}
    term = Term(jurisdiction="al", chamber="lower", state="al", district=str(district or number), party=party, **years)
    name = f"Sample Member{number}"
    member = Member(keys=(f"legiscan:{number}",), name=name, party=party, terms=(term,), sitting_is_hint=True)
    return staged(member, "legiscan", as_of or f"{first_year}-03-28")


def profiles(records, today):
    return profiles_of(resolve(records, [], [])[0], {}, date.fromisoformat(today))


def parties(*records, today=NEW_YEAR):
    """Each term as `party start`, with `~` where its dates are approximate."""
    [profile] = profiles(records, today)
    return [f"{party} {start}{'~' * rough}" for *_, party, start, _, rough in profile.terms]


def sitting(*records, today=NEW_YEAR):
    found = profiles(records, today)
    return sorted(
        int(p.columns["display_name"][13:]) for p in found if any(s["active"] for s in p.legislators.values())
    )


def test_a_federal_term_is_cut_on_the_day_of_the_change():
    changes = [
        {"start": "2025-01-03", "end": "2026-03-08", "party": "Republican"},
        {"start": "2026-03-09", "end": "2029-01-03", "party": "Independent"},
    ]
    entry = builders.person(1, start="2025-01-03", end="2027-01-03", party="Independent", party_affiliations=changes)
    record = staged(ROSTER_SHAPE.parse(entry | {"_sitting": True}))
    [profile] = profiles([record], NEW_YEAR)
    assert [row[4:] for row in profile.terms] == [
        ("Republican", date(2025, 1, 3), date(2026, 3, 9), False),
        ("Independent", date(2026, 3, 9), date(2027, 1, 3), False),
    ]
    assert profile.legislators["us"]["party"] == "Independent"
    assert profiles([record], "2025-05-22")[0].legislators["us"]["party"] == "Republican"


def test_congress_gov_leaves_the_year_of_a_change_unknown():
    term = {"chamber": "Senate", "stateCode": "AZ", "congress": 117, "startYear": 2021, "endYear": 2025}
    history = [{"partyName": "Independent", "startYear": 2022}, {"partyName": "Democratic", "startYear": 2013}]
    fields = {"bioguideId": "X000001", "firstName": "A", "lastName": "B", "terms": [term], "partyHistory": history}
    assert parties(staged(DETAIL.parse(fields))) == [
        "Democratic 2021-01-03~", "None 2022-01-03~", "Independent 2023-01-03~",
    ]  # fmt: skip


def test_open_states_may_date_either_side_of_a_change():
    old, new, seat = {"name": "Democratic"}, {"name": "Republican"}, role(1, start="2019-01-08")
    for dated in ([old | {"end_date": "2021-06-01"}, new], [new | {"start_date": "2021-06-01"}, old]):
        assert parties(stated(1, seat, party=dated)) == ["Democratic 2019-01-08", "Republican 2021-06-01"]
    fusion = [old, {"name": "Working Families"}]
    assert parties(stated(1, seat, party=fusion)) == ["Democratic/Working Families 2019-01-08"]
    gone = stated(1, role(1, start="2019-01-08", end="2020-12-31"), party=[old | {"end_date": "2021-06-01"}, new])
    assert profiles([gone], NEW_YEAR)[0].legislators["al"]["party"] == "Democratic"


def test_a_sessions_list_outranks_a_party_that_has_no_date():
    def now_republican(start, **more):
        return stated(1, role(1, start=start), party=[{"name": "Republican"}], **more)

    then = listed(1, 2025, "Democratic")
    assert parties(now_republican("2025-05-30"), then) == ["Democratic 2025-01-01~", "Republican 2025-05-30~"]
    assert parties(now_republican("2019-01-08"), then) == ["Democratic 2019-01-08~", "Republican 2026-01-01~"]
    assert parties(now_republican("2019-01-08"), then, today="2025-06-01")[-1] == "Republican 2025-03-29~"
    # Read in the same week, one of them lags.
    assert parties(now_republican("2019-01-08", fetched="2025-04-01"), then) == ["Republican 2019-01-08"]
    assert parties(stated(1, role(1, start="2019-01-08")), listed(1, 2025, "Nonpartisan")) == ["Independent 2019-01-08"]
    later = listed(1, 2025, "Republican", as_of="2026-04-01")
    assert parties(listed(1, 2023, "Democratic"), later) == ["Democratic 2023-01-01~", "Republican 2025-01-01~"]
    assert parties(then, later) == ["Democratic 2025-01-01~", "Republican 2026-01-01~"]


def test_a_guess_never_outranks_a_role_with_no_dates():
    for today in (NEW_YEARS_EVE, NEW_YEAR, "2040-01-01"):
        for year in (2023, 2025):
            [profile] = profiles([stated(1), listed(1, year)], today)
            assert profile.legislators["al"]["active"]
            assert [row[5:] for row in profile.terms] == [(None, None, False)]
            with_every_session = listed(1, year)
            with_every_session.record = replace(with_every_session.record, sitting=True)
            [profile] = profiles([stated(1), with_every_session], today)
            assert [row[5:] for row in profile.terms] == [(date(year, 1, 1), None, True)]


def test_a_guessed_term_runs_on_until_a_record_ends_it():
    records = [listed(number, 2025) for number in (1, 2, 3, 4)]
    assert sitting(*records, today=NEW_YEARS_EVE) == sitting(*records) == [1, 2, 3, 4]
    retired, successor = stated(1, role(1, end="2026-11-04")), stated(5, role(2))
    assert sitting(*records, retired, successor, listed(6, 2027, district=3, as_of=NEW_YEAR)) == [4, 5, 6]
    assert sitting(listed(1, 2011)) == []


def test_a_nearly_whole_chamber_leaves_no_room_for_someone_who_only_served():
    left_a_vacancy = listed(105, 2025)
    assert 105 in sitting(left_a_vacancy, *map(stated, range(1, 50)))
    assert sitting(left_a_vacancy, *map(stated, range(1, 105))) == list(range(1, 105))


def test_a_term_from_an_old_list_of_congress_ends_once_its_member_has_been_succeeded():
    def entry(number, start, as_of):
        return staged(LIST_ENTRY.record(congress.member(number, start, district=1)), "federal", as_of)

    records = [entry(1, 2019, "2024-07-01"), entry(2, 2025, "2026-07-01")]
    rosters = {"us": [StagedRoster("federal", records[1].as_of, frozenset(records[1].record.keys))]}
    found = profiles_of(resolve(records, [], [])[0], rosters, date(2026, 8, 5))
    assert [row[5:] for profile in found for row in profile.terms] == [
        (date(2019, 1, 3), date(2025, 1, 3), True),
        (date(2025, 1, 3), None, True),
    ]
