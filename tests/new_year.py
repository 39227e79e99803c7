"""The turn of 2027, told by fake vendors: a new Congress, new sessions, and a third of each chamber replaced."""

import hashlib
from contextlib import ExitStack
from datetime import UTC, datetime

from tests import builders, people_files
from tests.fakes import alison, congress, fec, govinfo, nyleg, openstates, openstates_server
from tests.fakes.server import Answer, FakeServer
from tests.fakes.usaspending import FakeUSAspending, row

STAYING, LEAVING, ARRIVING = (1, 2, 3, 4), (5, 6), (7, 8)
#: The newcomers take the seats of those who leave.
SEAT = {number: number for number in STAYING + LEAVING} | dict(zip(ARRIVING, LEAVING, strict=True))
SURNAMES = dict(enumerate(("Ash", "Birch", "Cedar", "Dogwood", "Elm", "Fir", "Gum", "Hazel"), 1))


class PeopleRepository(FakeServer):
    archive = b""

    def answer(self, asked):
        return Answer(self.archive, headers={"ETag": f'"{hashlib.sha256(self.archive).hexdigest()}"'})


def _state_people(numbers, new_year):
    files = {}
    for state, offset in (("al", 0), ("ny", 100)):
        people = []
        for number in numbers:
            start = "2027-01-01" if number in ARRIVING else "2023-01-01"
            end = "2026-12-31" if new_year and number in LEAVING else None
            role = people_files.role(SEAT[number], "upper", state, start, end)
            people.append(people_files.person(number + offset, f"Sample {SURNAMES[number]}", role))
        for name, body in people_files.yaml_files(people, state).items():
            files[name.replace("legislature", "retired") if b"end_date" in body else name] = body
    return builders.tarred(files)


def _senator(number, *sessions):
    return nyleg.member(number, f"Sample {SURNAMES[number]}", districts=dict.fromkeys(sessions, SEAT[number]))


def _alabamian(number):
    return alison.member(number, f"Sample {SURNAMES[number]}", "Senate", SEAT[number])


def _alabama_bill(session, sponsor, updated_at):
    actions = ((updated_at.date().isoformat(), "Introduced", "upper", ["introduction"]),)
    sponsors = ((SURNAMES[sponsor], True),)
    return openstates.Bill("SB 1", session=session, actions=actions, sponsors=sponsors, updated_at=updated_at)


def _serve_money(hopper, commission, treasury):
    """The 2028 cycle has no files yet."""
    hopper.point("fec", "bulk", commission.url)
    for cycle in (2022, 2024, 2026):
        commission.publish(cycle, **fec.masters(STAYING, cycle), pas2=[fec.pas2(1, 5)], oppexp=[fec.oppexp(1, 2)])
    treasury.serve(hopper)
    treasury.totals[2026, "district"] = [row(f"CA-0{district}", 1) for district in range(1, 7)]


def live_through_it(hopper, run):
    """`run` does the main job once, and must succeed."""
    with ExitStack() as stack:
        rosters, bulk, api, states, repository, albany, montgomery = map(
            stack.enter_context,
            (
                govinfo.FakeLegislators([fec.member(number) for number in STAYING + LEAVING]),
                govinfo.FakeGovInfo(),
                congress.FakeCongress(),
                openstates_server.FakeOpenStates(),
                PeopleRepository(),
                nyleg.FakeOpenLegislation([_senator(number, 2025) for number in STAYING + LEAVING]),
                alison.FakeAlison(map(_alabamian, STAYING + LEAVING)),
            ),
        )
        for service, fake in (("legislators", rosters), ("bulk", bulk), ("congress", api)):
            hopper.point("federal", service, fake.url)
        hopper.point("openstates", "people", repository.url)
        states.serve(hopper)
        albany.serve(hopper)
        montgomery.serve(hopper)
        _serve_money(hopper, stack.enter_context(fec.FakeBulk()), stack.enter_context(FakeUSAspending()))
        hopper.env |= {"CONGRESS_API_KEY": congress.KEY, "HOPPER_STATES": "AL,NY", "HOPPER_TODAY": "2026-12-28"}
        api.members[119] = [congress.member(number) for number in STAYING + LEAVING]
        bulk.publish(builders.billstatus(sponsor=5))
        repository.archive = _state_people(STAYING + LEAVING, new_year=False)
        states.bills += [_alabama_bill("2026rs", 5, openstates.START), openstates.Bill("S 1", "ny", "2025-2026")]
        albany.bills[2025, "S1"] = nyleg.bill("S1", albany.members[4])
        montgomery.add("SB1", _alabamian(5))
        run()
        _expect(hopper, people=19, bills={"us 119": "Member5", "al 2026rs": "Elm", "ny 2025-2026": "Elm"})

        # GovInfo has nothing of the 120th yet, and the volunteers' roster still shows the 119th.
        hopper.env["HOPPER_TODAY"] = "2027-01-15"
        stamp = "2027-01-05T00:00:00Z"
        staying = [congress.member(number, stamp=stamp) for number in STAYING]
        api.members[119] = staying + [congress.member(number, end=2027, stamp=stamp) for number in LEAVING]
        api.members[120] = staying + [congress.member(n, 2027, district=SEAT[n], stamp=stamp) for n in ARRIVING]
        api.publish(builders.billstatus(congress=120, sponsor=7, stamp="2027-01-12T00:00:00Z"))
        repository.archive = _state_people(SEAT, new_year=True)
        states.bills.append(_alabama_bill("2027rs", 7, datetime(2027, 1, 12, tzinfo=UTC)))
        albany.members = [_senator(number, 2025, 2027) for number in STAYING]
        albany.members += [_senator(number, 2025) | {"incumbent": False} for number in LEAVING]
        albany.members += [_senator(number, 2027) for number in ARRIVING]
        albany.bills[2027, "S1"] = nyleg.bill("S1", albany.members[-2], session=2027)
        montgomery.members = list(map(_alabamian, STAYING + ARRIVING))
        montgomery.add("SB1", _alabamian(7), session="2027RS")
        run()
        leads = {"us 119": "Member5", "al 2026rs": "Elm", "ny 2025-2026": "Elm"}
        _expect(hopper, people=25, bills=leads | {"us 120": "Member7", "al 2027rs": "Gum", "ny 2027-2028": "Gum"})


def _expect(hopper, people, bills):
    assert hopper.count("people") == people
    sitting = "SELECT jurisdiction, array_agg(district ORDER BY district) FROM entities_legislators WHERE active"
    assert dict(hopper.rows(f"{sitting} GROUP BY 1")) == {code: list("123456") for code in ("us", "al", "ny")}
    leads = hopper.rows(
        "SELECT b.jurisdiction || ' ' || session, family_name FROM entities_bills b "
        "JOIN bill_sponsorships s ON s.bill_id = b.id JOIN people ON slug = sponsor_key"
    )
    assert sorted(leads) == sorted(bills.items())
    assert hopper.count("campaign_contributions") == 3
    seats = "usaspending_district_summary JOIN entities_legislators l ON l.id = legislator_id AND active"
    # California was redrawn for the new Congress.
    assert hopper.count(seats) == (0 if "us 120" in bills else 6)
    assert hopper("failures", "--json").json == []
