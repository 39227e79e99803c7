"""The shipped entries on real pages, and the Wayback client on real replies."""

import json
from collections import Counter
from datetime import UTC, datetime
from urllib.parse import parse_qs, urlsplit

import pytest

from hopper.core.errors import FetchError
from hopper.core.settings import Settings
from hopper.ingest.http.fetcher import Fetcher
from hopper.sourcekit.registry import Entry, Service
from hopper.sourcekit.steps import Request
from hopper.sources.defined import cdx
from hopper.sources.defined.block_pages import block_page_in
from tests.fakes.server import Answer, FakeServer
from tests.fakes.site import Site
from tests.people_files import person, role, write_files, yaml_files

pytestmark = pytest.mark.corpus

PILOTAGE = "LLR - Commissioners of Pilotage: JR to Approve Regulation Document No. 5300"
#: Session, number, title, the lead sponsor, and how many sponsors, actions and version links.
KNOWN = [
    ("119", "S 1", "S.C. Election Reform Act", "Campsen", 13, 5, 1),
    ("119", "S 494", "Interns and residents authorization to fill prescriptions", "Cleary", 4, 10, 4),
    ("2018", "SB 83", "SUNSHINE PORTAL AUDIT & COMPLIANCE", "Sander Rue", 1, 4, 1),
    ("2019", "HB 73", "EXEMPT NM FROM DAYLIGHT SAVINGS TIME", 'Roberto "Bobby" J. Gonzales', 1, 3, 1),
    ("2025-2026", "H 3000", "House Seat Assignments", "G.M. Smith", 1, 1, 1),
    ("2025-2026", "H 3007", "Convention of the States", "G.M. Smith", 12, 25, 4),
    ("2025-2026", "H 3008", "Convention of the States", "Forrest", 17, 26, 5),
    ("2025-2026", "H 3013", "Guardians ad Litem", "Robbins", 10, 14, 4),
    ("2025-2026", "S 494", PILOTAGE, "Labor, Commerce and Industry Committee", 1, 2, 2),
]


def test_south_carolina_and_new_mexico_from_their_entries_alone(hopper, corpus, tmp_path):
    pages = corpus / "pages"
    with Site({"/sess126_2025-2026/bills/3007.htm": Answer((pages / "sc/2025-h3007.html").read_bytes())}) as site:
        hopper.env["HOPPER_CONTACT"] = "operator@example.org"
        for name in ("sc", "nm"):
            hopper.registry[name]["enabled"] = True
        hopper.point("sc", "site", site.url)
        assert hopper("ingest", "sc", "--bill", "H3007", "--json").counts("bill") == {"inserted": 1}
    for number, state in enumerate(("sc", "nm")):
        write_files(tmp_path, yaml_files([person(number, None, role(1, state=state))], state))
    hopper.load(tmp_path, pages / "sc", pages / "nm")
    found = hopper.rows(
        """
        SELECT b.session, b.identifier, title,
               (SELECT name FROM bill_sponsorships WHERE bill_id = b.id AND role = 'primary'),
               (SELECT count(*) FROM bill_sponsorships WHERE bill_id = b.id),
               (SELECT count(*) FROM bill_actions WHERE bill_id = b.id), jsonb_array_length(detail_json -> 'versions')
        FROM entities_bills b JOIN bill_staging s ON (s.identifier, detail_json ->> 'title') = (b.identifier, title)
        """
    )
    assert sorted(found) == KNOWN
    assert hopper.one("SELECT status FROM entities_bills WHERE identifier = 'H 3000'") == "ADOPTED"


def test_no_real_page_is_taken_for_a_block_page(corpus):
    pages = [*(corpus / "pages").glob("*/*.html"), corpus / "wayback/snapshot-fws-birds.html"]
    assert len(pages) > 15 and not [page.name for page in pages if block_page_in(page.read_bytes(), unreadable=True)]


class Recording(FakeServer):
    """Replays the recorded exchanges. A resume key must arrive encoded just as it was then."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.exchanges = folder, json.loads((folder / "index.json").read_text())

    def answer(self, asked):
        for exchange in self.exchanges:
            url = urlsplit(exchange["url"])
            query = parse_qs(url.query)
            if url.path == asked.path and all(query.get(name, []) == asked.all(name) for name in ("url", "resumeKey")):
                headers = {n: v.replace("https://web.archive.org", self.url) for n, v in exchange["headers"].items()}
                body = (self.folder / exchange["body"]).read_bytes() if exchange["body"] else b"<html></html>"
                return Answer(body, exchange["status"], headers)
        raise LookupError(asked)


def test_the_recorded_wayback_replies(hopper, corpus):
    with Recording(corpus / "wayback") as archive:
        service = Service(archive.url, rate_limit_rps=10_000, attempts=1)
        settings = Settings(database_url=hopper.url, hopper_home=hopper.home)
        with Fetcher(settings, "wayback", Entry("api", "hash", "", {"cdx": service})) as fetcher:

            def search(url):
                return list(cdx.search(lambda request: fetcher([request])[0], {"url": url}))

            def snapshot(path):
                return fetcher([Request("cdx", f"{archive.url}/web/{path}", expect="any")])[0]

            cnn = search("cnn.com")
            assert (len(archive.requests), len(cnn), len(set(cnn)), len({row.digest for row in cnn})) == (
                15,
                350,
                96,
                72,
            )
            assert Counter(row.status for row in cnn) == {"200": 256, "302": 94}
            assert (cnn[0].timestamp, cnn[-1].timestamp) == ("20010410213930", "20010509235544")
            assert len(cdx.distinct_pages(cnn)) == len({row.digest for row in cnn if row.status == "200"})
            nasa = search("nasa.gov")
            assert (len(nasa), [row.timestamp for row in cdx.distinct_pages(nasa)]) == (3, ["19961231235847"])
            star = search("energystar.gov/")
            assert Counter(row.status for row in star) == {"200": 6, "301": 6, "-": 3}
            assert (len({row.digest for row in star}), len(cdx.distinct_pages(star))) == (2, 1)
            with pytest.raises(FetchError, match="has excluded"):
                search("https://nationalpost.com/health")

            birds = snapshot("20171124151310id_/https://www.fws.gov/birds/")
            assert (len(birds.body), cdx.captured_at(birds)) == (
                122_756,
                datetime(2017, 11, 24, 15, 13, 15, tzinfo=UTC),
            )
            throttled = snapshot("20150129034904id_/http://www.reddit.com/r/PokemonGiveaway")
            assert (throttled.status, cdx.captured_at(throttled).year) == (429, 2015)
            assert cdx.captured_at(snapshot("20170929002712id_/https://nationalpost.com/health/")) is None
