"""A sound, constructed example of every format. Each is of the bill or person numbered `n`, so none hides another."""

import json
from types import SimpleNamespace
from unittest.mock import patch

import msgspec
import yaml

from hopper.records import BillKey
from hopper.sourcekit.texts import Version
from hopper.sources.fec.api_rows import without_names
from hopper.sources.federal.api_bills import WHOLE_BILL
from tests import builders, committee_files, people_files, text_builders
from tests.fakes import alison, chambers, congress, fec, legiscan, nyleg, openstates, site, usaspending
from tests.fakes.server import Asked

_LAWS = "<laws><item><type>Public Law</type><number>119-1</number></item></laws>"
_RELATED = "<relatedBills><item><congress>119</congress><type>S</type><number>4</number></item></relatedBills>"
_SUBJECTS = "<subjects><legislativeSubjects><item><name>Tariffs</name></item></legislativeSubjects></subjects>"
_WORDS = "Be it enacted that the fee for a sample is now ten."
_USLM = """<bill xmlns="http://schemas.gpo.gov/xml/uslm"><meta><congress>119</congress>
<docStage>Introduced in House</docStage><citableAs>119 HR {n} IH</citableAs></meta>
<main><section><num>1.</num><content>{words}</content></section></main></bill>"""


def _unserved(fake):
    """For its replies alone."""
    with patch("tests.fakes.server.ThreadingHTTPServer", lambda *_: SimpleNamespace(server_port=0)):
        return fake()


def _billstatus(n):
    extra = _LAWS + _RELATED + _SUBJECTS + text_builders.text_versions("ih", number=n)
    actions = (builders.INTRODUCED, builders.PASSED)
    return builders.billstatus(n, cosponsors=(2, (3, "2025-03-01")), actions=actions, extra=extra)


def _linked(source, bill, document):
    version = Version(bill, "ih", url="https://legislature.example/text")
    return f"hopper linked text, {source}: ".encode() + msgspec.json.encode({"version": version}) + b"\n" + document


def _federal(n):
    api = _unserved(congress.FakeCongress)
    bill, who = api.publish(_billstatus(n)), builders.bioguide(n)
    api.members[119] = [congress.member(n)]
    asked = Asked("", "", None, 0)
    action = {"acted_at": "2025-03-04T17:25:38-05:00", "type": "vote", "text": "By voice vote."}
    mirrored = {
        "actions": [action | {"vote_type": "vote", "result": "pass", "where": "h"}],
        "bill_id": f"hr{n}-119",
        "bill_type": "hr",
        "congress": "119",
        "number": str(n),
        "official_title": "From JSON",
        "summary": {"text": _WORDS},
        "sponsor": {"bioguide_id": builders.bioguide(1), "name": "Member1, Sample"},
        "updated_at": "2025-07-01T12:00:00Z",
    }
    roster = [fec.member(n, phone="202-555-0100", url="https://house.example")]
    committee = {"type": "house", "name": "Committee on Examples", "thomas_id": f"HS{n}"}
    header = "last_name,first_name,type,state,district,senate_class,party,birthday,bioguide_id,govtrack_id"
    of_text = {"status.xml": builders.billstatus(n)}
    return {
        "billstatus": {"status.xml": _billstatus(n)},
        "mirror": {"data.json": mirrored, "fdsys_billstatus-lastmod.txt": b"2025-07-01T12:00:00.000Z"},
        "text as XML": {"text.xml": text_builders.bill_xml(_WORDS, number=n), **of_text},
        "text as HTML": {"text.htm": text_builders.bill_html(_WORDS, number=n), **of_text},
        "text as USLM": {f"BILLS-119hr{n}ih.xml": _USLM.format(n=n, words=_WORDS).encode(), **of_text},
        "linked text": {
            "text": _linked("federal", BillKey("us", "119", f"HR {n}"), text_builders.bill_xml(_WORDS, number=n)),
            **of_text,
        },
        "listings": {
            "package.json": {"bill_version_id": "hr1-119-ih"},
            "list.json": {"packages": [{"packageId": "B"}]},
        },
        "roster": {"roster.json": roster},
        "roster as YAML": {"roster.yaml": yaml.safe_dump(roster, sort_keys=False).encode()},
        "roster as CSV": {
            "roster.csv": f"{header}\nMember{n},Sample,rep,CA,{n},,Independent,1970-01-20,{who},{n}\n".encode()
        },
        "social accounts": {
            "social.json": [{"id": {"bioguide": who}, "social": {"twitter": "Example"}}],
            "roster.json": roster,
        },
        "committees": {"committees.json": [committee | {"subcommittees": [{"name": "Samples", "thomas_id": "01"}]}]},
        "committee seats": {"seats.json": {"HSXX": [{"bioguide": builders.bioguide(1), "rank": 1, "title": "Chair"}]}},
        "Senate schedule": {
            "hearings.xml": committee_files.senate_feed(committee_files.senate_row(n, bills=[("HR", 1)]))
        },
        "House vote": chambers.files(chambers.Roll("h", n)),
        "Senate vote": chambers.files(chambers.Roll("s", n, measure="H.R. 1")),
        "mirrored vote": {"data.json": chambers.Roll("h", n).data_json()},
        "API meeting": {"meeting.json": committee_files.event_reply(n, bills=[1])},
        "API bill": {"bill.json": {WHOLE_BILL: bill}},
        "API detail": {"bill.json": api._route(Asked(f"bill/119/hr/{n}", "", None, 0))[0]},
        "API list": {"list.json": api._bill_list(asked, (119,))[0]},
        "API member": {"member.json": api._member(who)[0]},
        "API members": {"members.json": {"members": api.members[119]}},
    }


def _nyleg(n):
    senator, other = nyleg.member(n, f"Sample Member{n}"), nyleg.member(1, "Sample Member1")
    versions = {
        "": nyleg.version(_WORDS),
        "A": nyleg.version(_WORDS, cosponsors=[other], same_as=[nyleg.version_id("A1")]),
    }
    votes = [nyleg.vote("2025-03-04", "Finance", AYE=[senator], NAY=[other])]
    bill = nyleg.bill(f"S{n}", senator, versions=versions, votes=votes, substituted_by="A1", summary=_WORDS)
    return {
        "members": {"members.json": nyleg.page([senator], "member-sessions")},
        "list": {"list.json": nyleg.page([nyleg.list_entry(bill)], "bill-info")},
        "bill": {"bill.json": nyleg.one(bill)},
    }


def _alison(n):
    api = _unserved(alison.FakeAlison)
    member, call = (
        alison.member(n, f"Sample Member{n}"),
        alison.row("2026-02-03", "Third Reading Passed", call=n, yeas=1, nays=1),
    )
    api.add(
        f"HB{n}", member, [alison.row("2026-01-13", alison.FIRST_READING), call], cosponsorIds=["1"], actNbr="2026-1"
    )
    api.vote("House", n, {"Member1": "Y", "Member2": "N"})
    key = BillKey("al", "2026RS", f"HB {n}")
    listed = {"instruments": {"data": list(api.bills.values())}}
    bills = {"data": listed | {"instrumentHistories": {"data": api.histories["2026RS", f"HB{n}"]}}}
    calls = [{"bill": key, "action": call, "summary": api.summaries["2026RS", "House", n]}]
    document = text_builders.pdf(text_builders.shown(72, 700, _WORDS) + text_builders.rule(72, 703, 5))
    return {
        "members": {"members.json": {"data": {"legislativeMembers": {"data": [member]}}}},
        "bills": {"bills.json": bills},
        "bills alone": {"bills.json": {"data": listed}},
        "roll calls": {"calls.json": {"alisonRollCalls": calls}, "bills.json": bills},
        "linked PDF": {"text": _linked("alison", key, document), "bills.json": bills},
    }


def openstates_bills(n):
    bill = openstates.session_of_bills()[0]
    bill.identifier, bill.votes = f"HB {n}", bill.votes[:1]
    return [bill]


def _openstates(n):
    bills = openstates_bills(n)
    includes = ("actions", "sponsorships", "abstracts", "related_bills", "versions", "votes")
    reply = {"results": [openstates.api_bill(bills[0], includes)], "pagination": {"total_items": 1}}
    office = {"classification": "capitol", "address": "1 Capitol Way", "voice": "334-555-0100"}
    more = {"birth_date": "1970-01-20", "image": "https://legislature.example/a.jpg", "offices": [office]}
    person = people_files.person(n, None, people_files.role(n, start="2023-01-01", end="2027-01-01"), **more)
    in_congress = people_files.person(n, None, people_files.role(n, state="us"))
    in_congress["other_identifiers"] = [{"scheme": "bioguide", "identifier": builders.bioguide(1)}]
    api_person = {name: value for name, value in person.items() if name != "roles"} | {
        "party": "Independent",
        "jurisdiction": {"id": openstates.jurisdiction_id("al")},
        "current_role": {"org_classification": "lower", "district": n},
    }
    committee = committee_files.committee(n, "Examples", members=(1, n), other_names=[{"name": "Samples"}])
    page = f"<html><body><p>{_WORDS} <s>Not</s> <u>one</u>.</p></body></html>".encode()
    folder = f"country:us/state:al/sessions/2026rs/bills/HB{n}"
    [scraped] = (json.loads(body) for name, body in openstates.scraper_files(bills).items() if "bill_" in name)
    version = {"note": "Introduced", "links": [{"url": "https://legislature.example/1.htm"}]}
    return {
        "person": people_files.yaml_files([person]),
        "member of Congress": people_files.yaml_files([in_congress], "us"),
        "committee": {"committee.yml": yaml.safe_dump(committee).encode()},
        "settings": {"settings.yml": b"al:\n  vacancies: []\n"},
        "people as CSV": {"al.csv": people_files.csv_text([people_files.csv_row(n)]).encode()},
        "people from the API": {"people.json": {"results": [api_person]}},
        "scraper": openstates.scraper_files(bills),
        "JSON export": openstates.json_files(bills),
        "CSV export": openstates.csv_files(bills),
        "API": {"bills.json": reply},
        "linked page": {"text": _linked("openstates", BillKey("al", "2026rs", f"HB {n}"), page), "bills.json": reply},
        "formatted text": {
            f"{folder}/files/1_Introduced.htm": page,
            f"{folder}/metadata.json": scraped | {"versions": [version]},
        },
    }


def _legiscan(n):
    session = legiscan.Session(people={1: legiscan.person(1), n: legiscan.person(n)})
    bill = session.add(f"HB{n}", sponsors=((n, 1), (1, 2)), votes=({1: 1, n: 2},), texts=(_WORDS,))
    bill.id += n
    referral = {"date": "2026-01-13", "chamber": "H", "name": "Judiciary"}
    paper = {
        "date": "2026-01-14",
        "type": "Fiscal Note",
        "title": "Note",
        "state_link": "https://legislature.example/1",
    }
    bill.fields = {"calendar": [committee_files.entry()], "committee": referral, "referrals": [referral]}
    bill.fields |= {"supplements": [paper | {"supplement_id": 1}], "amendments": [paper | {"amendment_id": 1}]}
    [text] = session.texts(bill)
    return {
        "dataset": session.json_files(),
        "CSV": session.csv_files(),
        "bill": {"bill.json": {"status": "OK", "bill": session.bill(bill)}},
        "text": {"text.json": {"status": "OK", "text": text}, "bill.json": {"bill": session.bill(bill)}},
        "people": {
            "people.json": {
                "status": "OK",
                "sessionpeople": {"session": session.described(), "people": [session.people[n]]},
            }
        },
    }


def _fec(n):
    """A file replaces its whole cycle, so they are spread over several."""
    cycle = 2026 - 2 * (n % 6)
    lines = fec.masters([1, 2], cycle) | {
        "pas2": [fec.pas2(1, 500), fec.pas2(2, "-20.50", to=2)],
        "oth": [fec.oth(1, 500), fec.oth(2, 20)],
        "oppexp": [fec.oppexp(1, 20), fec.oppexp(2, 30)],
    }
    own = {"committee_id": fec.campaign(1), "candidate_id": fec.candidate_id(1), "name": "SAMPLE", "designation": "P"}
    records = dict.fromkeys(("candidates", "committees", "linkages"), own) | {
        "contributions": without_names(fec.receipt(n, 10.01)),
        "disbursements": without_names(fec.payment(n, 20)),
    }
    return {
        **{name: {f"{name}{cycle % 100}.txt": fec.text_file(content)} for name, content in lines.items()},
        **{
            f"API {name}": {
                "api.json": {"openfec": f"raw_fec_{name}", "cycle": 2002, "part": str(n), "results": [record]}
            }
            for name, record in records.items()
        },
        "header": {"header.csv": b"CMTE_ID,CMTE_NM\n"},
    }


def _usaspending(n):
    year = 2010 + n % 16
    question = {"filters": {"time_period": [{"start_date": f"{year - 1}-10-01", "end_date": f"{year}-09-30"}]}}

    def totals(layer, *rows):
        reply = {"scope": "place_of_performance", "geo_layer": layer, "spending_level": "transactions", "results": rows}
        return {"totals.json": {"fiscal_year": year, "request": question, "reply": reply}}

    asked = {"filters": question["filters"] | {"award_type_codes": ["A"]}}
    reply = {"results": [usaspending.award(n, **{"Start Date": "2025-01-01", "Total Outlays": 5.5})]}
    return {
        "districts": totals("district", usaspending.row("CA-01", 100.25), usaspending.row("CA-90", 5)),
        "states": totals("state", usaspending.row("CA", 300)),
        "awards": {"awards.json": {"fiscal_year": year, "group": "contracts", "request": asked, "reply": reply}},
    }


def _defined(n):
    bill = BillKey("al", "2026 Regular Session", f"HB {n}")
    return {
        "page": {"page.html": site.bill_page(n).encode()},
        "linked text": {"text": _linked("defined", bill, _WORDS.encode())},
    }


MAKERS = {
    "federal": _federal,
    "nyleg": _nyleg,
    "alison": _alison,
    "openstates": _openstates,
    "legiscan": _legiscan,
    "fec": _fec,
    "usaspending": _usaspending,
    "defined": _defined,
}


def files_of(specimen):
    return {
        name: content if isinstance(content, bytes) else json.dumps(content, separators=(",", ":")).encode()
        for name, content in specimen.items()
    }
