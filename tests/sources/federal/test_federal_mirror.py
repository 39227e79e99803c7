"""A git mirror in the unitedstates/congress layout: real repositories, with constructed bills."""

import base64
import json
import shutil
import subprocess

import pytest

from hopper.core.errors import ServiceDown
from hopper.sourcekit.git import Remote
from tests.builders import billstatus, bioguide, roster, tarred, write
from tests.fakes.chambers import Roll
from tests.fakes.server import Answer, FakeServer
from tests.text_builders import bill_xml

LATER = "2025-08-01T12:00:00Z"
TOKEN = "constructed/t0ken"


def data_json(number, **fields):
    actions = [
        {"acted_at": "2025-02-03", "type": "referral", "text": "Referred to the Committee on Rules."},
        {"acted_at": "2025-03-04T17:25:38-05:00", "type": "vote", "text": "By voice vote."}
        | {"vote_type": "vote", "result": "pass", "where": "h"},
    ]
    bill = {"actions": actions, "bill_id": f"hr{number}-119", "bill_type": "hr", "congress": "119"}
    bill |= {"number": str(number), "official_title": "From JSON", "summary": None}
    bill |= {"sponsor": {"bioguide_id": bioguide(1), "name": "Member1, Sample"}, "updated_at": "2025-07-01T12:00:00Z"}
    return json.dumps(bill | fields, indent=2).encode()


def at(number, name="fdsys_billstatus.xml", congress=119):
    return f"data/{congress}/bills/hr/hr{number}/{name}"


TREE = {
    at(1): billstatus(1),
    at(1, "data.json"): data_json(1, actions=[]),
    at(1, "data.xml"): b'<bill session="119" type="h" number="1" updated="2025-07-01"/>',
    at(1, "fdsys_billstatus-lastmod.txt"): b"2025-07-01T12:00:00.000Z",
    at(2): billstatus(2),
    at(3, "data.json"): data_json(3),
    at(4, congress=118): billstatus(4, congress=118),
    "data/119/amendments/hamdt/hamdt1/data.json": data_json(9, amendment_id="hamdt1-119"),
    "data/119/votes/2025/h1/data.json": Roll("h", 1).data_json(),
    "evs/2025/roll002.xml": Roll("h", 2).xml(),
    "senate/vote_119_1_00001.xml": Roll("s", 1).xml(),
}


class Mirror:
    def __init__(self, folder):
        self.folder = write(folder, TREE)
        self.git("init", "--quiet")
        self.commit({})

    def git(self, *arguments):
        identity = ("-c", "user.name=Sample", "-c", "user.email=sample@example.org", "-c", "commit.gpgsign=false")
        command = ["git", "-C", self.folder, *identity, *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    def commit(self, files, *options):
        write(self.folder, files)
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message=Update", *options)
        self.git("update-server-info")
        return self.git("rev-parse", "HEAD")


@pytest.fixture
def mirror(tmp_path):
    return Mirror(tmp_path / "mirror")


def read(hopper, *arguments, expect=0):
    return hopper("ingest", "federal", "mirror", "--json", *arguments, expect=expect)


def cursor(hopper):
    return hopper.one("SELECT cursor FROM poller_watermarks WHERE step = 'mirror' AND scope = 'all'")


def test_only_what_changed_is_read_through_deletions_and_forced_pushes(hopper, mirror):
    assert "FEDERAL_MIRROR is not set" in read(hopper, expect=1).out
    hopper.env["FEDERAL_MIRROR"] = str(mirror.folder / "data/119/amendments")
    assert "has no commit of CONGRESS/bills" in read(hopper, expect=1).out
    hopper.env["FEDERAL_MIRROR"] = str(mirror.folder)
    assert read(hopper, "--congress", 118).counts("bill") == {"inserted": 1}
    assert read(hopper).counts("bill") == {"inserted": 3, "unchanged": 1}
    assert read(hopper).json[0]["counts"] == []
    # As a release that read no votes left it.
    assert hopper.db.execute("DELETE FROM roll_call_staging").rowcount == 3
    hopper.db.execute("DELETE FROM vendor_stamps; UPDATE raw_ingest SET filter = 'older formats'")
    assert read(hopper).counts("roll_call") == {"inserted": 3}

    (mirror.folder / at(2)).unlink()
    text = at(1, "text-versions/ih/document.xml")
    changed = {at(1): billstatus(1, title="Renamed", stamp=LATER), at(1, "data.json"): b"unread", at(5): billstatus(5)}
    head = mirror.commit(changed | {text: bill_xml("The fee is ten dollars.")})
    write(mirror.folder, {at(6): billstatus(6)})
    result = read(hopper)
    assert [result.counts(kind) for kind in ("bill", "text", "file")] == [
        {"inserted": 1, "updated": 1},
        {"inserted": 1},
        {"skipped": 1},
    ]
    assert (cursor(hopper), hopper.count("bill_staging WHERE retired_at IS NULL")) == (head, 5)

    # History is rewritten, first with the stored commit still at hand, and then with it gone.
    head = mirror.commit({}, "--amend")
    assert read(hopper).counts("bill") == {"inserted": 1}
    shutil.rmtree(mirror.folder / ".git")
    mirror.git("init", "--quiet")
    mirror.commit({at(7): billstatus(7), at(8): billstatus(8)[:200]})
    assert read(hopper, expect=1).counts("bill") == {"inserted": 1, "unchanged": 5}
    assert cursor(hopper) == head
    head = mirror.commit({at(8): billstatus(8)})
    read(hopper)
    assert (cursor(hopper), hopper.count("scrape_failures WHERE resolved_at IS NULL AND stage = 'file'")) == (head, 0)


class GuardedHost(FakeServer):
    """Serves a repository as plain files, to whoever has the token."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def answer(self, asked):
        if asked.headers.get("Authorization") != "Basic " + base64.b64encode(f"reader:{TOKEN}".encode()).decode():
            return Answer("", 401, {"WWW-Authenticate": 'Basic realm="git"'})
        file = self.folder / asked.path.removeprefix("/mirror.git/")
        return Answer(file.read_bytes()) if file.is_file() else Answer("", 404)


def test_a_url_is_fetched_and_its_credentials_are_kept_nowhere(hopper, mirror):
    with GuardedHost(mirror.folder / ".git") as host:
        shown = []
        for password, expect in (("wrong-t0ken", 1), (TOKEN.replace("/", "%2F"), 0)):
            hopper.env["FEDERAL_MIRROR"] = host.url.replace("://", f"://reader:{password}@") + "/mirror.git"
            shown.append(read(hopper, expect=expect))
        mirror.commit({at(5): billstatus(5)}, "--amend")
        assert read(hopper).counts("bill") == {"inserted": 1}
    assert "git cannot read the mirror" in shown[0].out
    tables = ("raw_ingest", "pipeline_runs", "scrape_failures", "poller_watermarks")
    stored = [hopper.one(f"SELECT string_agg(t::text, '') FROM {table} t") for table in tables]
    files = [path.read_text("latin-1") for path in hopper.home.rglob("*") if path.is_file()]
    assert not [text for text in (*stored, *files, *map(repr, shown)) if "t0ken" in text or "reader:" in text]


def test_credentials_are_taken_out_of_any_url():
    assert Remote.of("https://sample-token@git.example/a.git") == ("https://git.example/a.git", "sample-token", "")
    assert Remote.of("https://me:p@ss/word@git.example:8443/a") == ("https://git.example:8443/a", "me", "p@ss/word")
    assert Remote.of("ssh://git:unused@git.example/a").url == "ssh://git@git.example/a"
    assert (Remote.of("git@git.example:a/b.git").url, Remote.of("/srv/mirror")) == ("git@git.example:a/b.git", None)
    with pytest.raises(ServiceDown, match="with no query"):
        Remote.of("https://git.example/a?private_token=sample")


def test_a_tree_is_imported_and_the_xml_outranks_the_json_beside_it(hopper, tmp_path):
    result = hopper("import", write(tmp_path / "tree.tgz", tarred(TREE)), "--json")
    assert (result.counts("file"), result.json[0]["status"], result.json[0]["warnings"]) == ({"skipped": 3}, "ok", [])
    hopper.load(write(tmp_path / "roster.json", roster([1])))
    assert hopper.rows("SELECT title, status FROM entities_bills WHERE identifier IN ('HR 1', 'HR 3') ORDER BY 1") == [
        ("Example Act 1", "REFERRED"),
        ("From JSON", "PASSED"),
    ]
