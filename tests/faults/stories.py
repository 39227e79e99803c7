"""For each source, a tiny constructed vendor, and what changes there while Hopper reads."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from zoneinfo import ZoneInfo

from hopper.ingest import batch
from hopper.promote import bills as promoter
from hopper.sources.alison import client as alison_client
from hopper.sources.fec import api_client as fec_client
from hopper.sources.federal import congress_api, details, members
from hopper.sources.nyleg import client as nyleg_client
from hopper.sources.openstates import api_walk
from tests import builders, people_files
from tests.committee_files import entry
from tests.fakes import (
    alison,
    congress,
    fec,
    govinfo,
    legiscan,
    nyleg,
    openstates,
    openstates_server,
    site,
    usaspending,
)
from tests.new_year import PeopleRepository

PAGE = 3
PEOPLE = range(1, 7)
BILLS = range(1, 7)


@dataclass
class Story:
    #: One list for each stormy day. A change is given the time that the vendor stamps it with.
    changes: tuple[list[Callable], ...]
    #: The arguments of each `hopper ingest SOURCE` that a whole read takes.
    reads: tuple[tuple, ...] = ((),)


def shrink_pages_and_batches(patch):
    """So that a few rows cross every seam that thousands would."""
    patch.setattr(batch, "_MAX_ITEMS", 5)
    patch.setattr(promoter, "_BATCH_BILLS", 4)
    for module in (alison_client, nyleg_client, details):
        patch.setattr(module, "PAGE_SIZE", PAGE)
    patch.setattr(api_walk, "PER_PAGE", PAGE)
    patch.setattr(fec_client, "_PER_PAGE", PAGE + 1)
    patch.setattr(members, "_PAGE_SIZES", (PAGE, PAGE + 1, PAGE + 2))
    for function in (congress_api.page_request, congress_api.has_more, congress_api.pages):
        patch.setattr(function, "__defaults__", (PAGE,))


def members_from_elsewhere():
    """Files for the sources that list no members of their own."""
    alabamians = people_files.yaml_files(map(people_files.person, PEOPLE))
    return {"roster.json": builders.roster(map(fec.member, PEOPLE)), **alabamians}


def _federal(hopper, weather):
    # While the roster is down, each member's detail is fetched. Here it has no field that the roster lacks.
    sitting = [fec.member(number, phone="202-555-0100") for number in PEOPLE]
    rosters, bulk, api = map(
        weather.over, (govinfo.FakeLegislators(sitting), govinfo.FakeGovInfo(), congress.FakeCongress())
    )
    for service, url in {"legislators": rosters.url, "bulk": bulk.url, "congress": api.url}.items():
        hopper.point("federal", service, url)
    hopper.point("federal", "govinfo", f"{bulk.url}/api")
    hopper.env |= {"CONGRESS_API_KEY": congress.KEY, "GOVINFO_API_KEY": govinfo.KEY}
    api.members[119] = list(map(congress.member, PEOPLE))
    api.unstable = lambda _asked: weather.slips()
    bulk.page_size = PAGE

    def publish(number, at, in_bulk=True, **fields):
        stamp = f"{at:%Y-%m-%dT%H:%M:%SZ}"
        api.publish(xml := builders.billstatus(number, stamp=stamp, **fields))
        if in_bulk:
            bulk.publish(xml, stamp, zip=number != 2)

    def swear_in(_at):
        api.members[119].insert(0, congress.member(7))

    for number in BILLS[:4]:
        publish(number, weather.long_ago + timedelta(minutes=number), sponsor=number)
    passed = (builders.INTRODUCED, builders.REFERRED, builders.PASSED)
    return Story(
        (
            [partial(publish, 1, actions=passed), partial(publish, 5, sponsor=7), swear_in],
            [
                partial(publish, 2, sponsor=2, summary="<p>It now sets two examples.</p>"),
                partial(publish, 6, in_bulk=False, cosponsors=(2, 3, 4, 5)),
            ],
        )
    )


def _nyleg(hopper, weather):
    senators = [nyleg.member(number, f"Sample Member{number}") for number in range(1, 8)]
    api = weather.over(nyleg.FakeOpenLegislation(senators[:6]))
    api.serve(hopper)

    def bill(number, **fields):
        return nyleg.bill(f"S{number}", senators[number - 1], summary=f"Settles matter {number}.", **fields)

    def wall_clock(at):
        return f"{at.astimezone(ZoneInfo('America/New_York')):%Y-%m-%dT%H:%M:%S}"

    def change(number, at, **fields):
        api.change(bill(number, **fields), wall_clock(at))

    def shift(offset):
        if offset > 1 and weather.slips():
            first = next(iter(api.bills))
            api.bills[first] = api.bills.pop(first)

    api.bills, api.before_page = {(2025, f"S{number}"): bill(number) for number in BILLS}, shift
    amended = {"": nyleg.version("The text of S2."), "A": nyleg.version("A new text.", cosponsors=senators[2:4])}
    return Story(
        (
            [lambda at: api.withdraw("S1", wall_clock(at)), partial(change, 2, versions=amended)],
            [
                lambda _at: api.members.append(senators[6]),
                partial(change, 7),
                partial(change, 3, votes=[nyleg.vote("2025-03-04", AYE=senators[:3])]),
                partial(change, 4, title="Relates to another matter"),
                partial(change, 5, status="PASSED_SENATE"),
            ],
        )
    )


def _alison(hopper, weather):
    people = [alison.member(number, f"Sample Member{number}") for number in PEOPLE[:PAGE]]
    api = weather.over(alison.FakeAlison(people), before=lambda: setattr(api, "slips", int(weather.slips())))
    api.serve(hopper)
    for number in BILLS:
        api.add(f"HB{number}", people[number % PAGE], actSummary=f"Settles matter {number}.")

    def vote(_at):
        api.record("HB2", alison.row("2026-02-03", "Third Reading Passed", call=1, yeas=1, nays=1))
        api.vote("House", 1, {"Member1": "Y", "Member2": "N"})

    def withdraw(_at):
        del api.bills["2026RS", "HB1"], api.histories["2026RS", "HB1"]

    return Story(
        (
            [lambda _at: api.add("HB7", people[0]), vote],
            [withdraw, lambda _at: api.bills["2026RS", "HB3"].update(actSummary="Settles another matter.")],
        )
    )


def _openstates(hopper, weather):
    api, repository = map(weather.over, (openstates_server.FakeOpenStates(), PeopleRepository()))
    api.serve(hopper)
    hopper.point("openstates", "people", repository.url)
    hopper.env["HOPPER_STATES"] = "AL"

    def seat(numbers, _at=None):
        repository.archive = builders.tarred(people_files.yaml_files(map(people_files.person, numbers)))

    def bill(number, at, **fields):
        fields = {"abstract": f"Settles matter {number}.", "sponsors": ((f"Member{number}", True),)} | fields
        return openstates.Bill(f"HB {number}", updated_at=at, **fields)

    def change(number, at, **fields):
        api.bills[number - 1 : number] = [bill(number, at, **fields)]

    seat(PEOPLE)
    # More than a page of them share one stamp, and the API has no order among those.
    api.bills = [bill(number, weather.long_ago + timedelta(minutes=number // 6)) for number in BILLS]
    api.tie_break = lambda tied, _asked: "" if weather.slips() else tied.identifier
    vote = openstates.Vote("Third reading", "2026-02-03", "lower", {"Member1": "yes"}, "ocd-vote/1")
    return Story(
        (
            [partial(change, 1, title="Another act"), partial(change, 7)],
            [partial(change, 2, votes=(vote,)), partial(seat, range(1, 8)), partial(change, 3, abstract="Repealed.")],
        )
    )


def _legiscan(hopper, weather):
    """Nothing of LegiScan's is paged."""
    session = weather.over(legiscan.FakeLegiScan()).serve(hopper).add("al")
    for number in BILLS:
        texts = (f"Be it enacted that matter {number} is settled.",) * (number < 3)
        session.add(f"HB{number}", texts=texts, fields={"calendar": [entry("2026-02-02")]})
    session.build()

    def change(number, _at, **fields):
        session.bills[number - 1] = replace(session.bills[number - 1], **fields)

    def rebuild(at):
        session.build(at.replace(hour=4, tzinfo=None))

    history = (("2026-01-13", "Introduced", "H"), ("2026-02-03", "Third Reading Passed", "H"))
    moved = {"calendar": [entry("2026-02-02"), entry("2026-02-02", "11:00")]}
    return Story(
        (
            [partial(change, 3, history=history, status=2, votes=({1: 1, 2: 2},)), rebuild],
            [
                partial(change, 4, title="Another act", fields=moved),
                lambda _at: session.add("HB7"),
                lambda _at: session.bills.pop(4),
            ],
        ),
        ((), ("texts",)),
    )


def _fec(hopper, weather):
    """2024 comes from the bulk files, and the gifts of 2026 from the API."""
    bulk, api = weather.over(fec.FakeBulk()), weather.over(fec.FakeOpenFEC(), repeats=True)
    hopper.point("fec", "bulk", bulk.url)
    api.serve(hopper)
    gifts = [fec.pas2(serial, 100 * serial, to=serial) for serial in PEOPLE]
    bulk.publish(2024, **fec.masters(PEOPLE, 2024), pas2=gifts, oppexp=[fec.oppexp(1, 20), fec.oppexp(2, 30)])
    api.receipts = [fec.receipt(serial, serial + 0.25, to=1 + serial % 2) for serial in range(1, 10)]

    def amend(_at):
        api.receipts[0] = fec.receipt(10, 7.5, "2025-02-01")

    return Story(
        (
            [lambda _at: bulk.publish(2024, pas2=[*gifts[1:], fec.pas2(7, 70)]), amend],
            [lambda _at: api.receipts.pop(3), lambda _at: bulk.publish(2024, oppexp=[fec.oppexp(3, 40)])],
        ),
        (
            ("--cycle", 2024),
            *((f"api-{what}", "--cycle", 2026) for what in ("candidates", "contributions", "committees")),
        ),
    )


def _usaspending(hopper, weather):
    api = weather.over(usaspending.FakeUSAspending(), repeats=True)
    api.serve(hopper)
    api.contracts = list(map(usaspending.award, range(1, 104)))

    def load(amount, at):
        api.last_updated = f"{at:%m/%d/%Y}"
        api.contracts.append(usaspending.award(1000 + amount))
        for year in (2025, 2026):
            api.totals[year, "district"] = [usaspending.row(f"CA-0{seat}", amount * seat) for seat in PEOPLE]
            api.totals[year, "state"] = [usaspending.row("CA", amount * 30)]

    load(100, weather.long_ago)
    return Story(([partial(load, 200)], [partial(load, 300)]))


def _defined(hopper, weather):
    numbers = list(BILLS)

    def second_page(_asked):
        return site.list_page(*numbers[PAGE + weather.slips() :])

    pages = {"/2026/list": lambda _asked: site.list_page(*numbers[:PAGE], following="more"), "/2026/more": second_page}
    web = weather.over(site.Site(pages | {f"/2026/hb{number:03}": site.bill_page(number) for number in BILLS}))
    site.define(hopper, web, "defined", {"change_detection": "head"}, lists=site.LISTS)

    def change(number, _at, **fields):
        web.pages[f"/2026/hb{number:03}"] = site.bill_page(number, **fields)
        numbers[:] = dict.fromkeys([number, *numbers])

    passed = (("1/13/2026", "Introduced"), ("2/3/2026", "Passed the House"))
    return Story(([partial(change, 7), partial(change, 5, actions=passed)], [partial(change, 2, title="Another act")]))


STORIES = {
    "federal": _federal,
    "nyleg": _nyleg,
    "alison": _alison,
    "openstates": _openstates,
    "legiscan": _legiscan,
    "fec": _fec,
    "usaspending": _usaspending,
    "defined": _defined,
}
WITHOUT_MEMBERS = ("fec", "usaspending", "defined")
