"""`hopper backup` and `hopper restore`. All files are constructed."""

import base64
import json
import zipfile

import pytest

from hopper import sql
from hopper.db.connection import holding_lock, open_url
from hopper.files.documents import MEGABYTE
from tests.builders import bills, billstatus, roster, write, zipped
from tests.fakes.server import Answer, FakeServer
from tests.ops.backups import everything

pytestmark = pytest.mark.slow

AWKWARD_TITLE = "Tab\there, back\\slash \\. and café"
LATER_TABLES = """
    CREATE TABLE hens (id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY, egg integer, weight float,
                       doubled float GENERATED ALWAYS AS (weight * 2) STORED);
    CREATE TABLE eggs (id serial PRIMARY KEY, hen integer REFERENCES hens);
    ALTER TABLE hens ADD FOREIGN KEY (egg) REFERENCES eggs;
"""


@pytest.fixture(scope="module")
def laptop(new_module_hopper, tmp_path_factory):
    hopper = new_module_hopper()
    files = {
        "roster.json": roster([1, 2]),
        "large.xml": billstatus(3, extra=f"<!--{'x' * MEGABYTE}-->"),
        **bills([1, 2], cosponsors=[2], title=AWKWARD_TITLE),
    }
    hopper.load(write(tmp_path_factory.mktemp("files"), files))
    hopper.db.execute("CALL create_staging('added_later')")
    return hopper


@pytest.fixture(scope="module")
def backup(laptop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("backups")
    laptop("backup", folder)
    [file] = folder.iterdir()
    return file


def members(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_manifest(file, **changes):
    held = members(file)
    return zipped(held | {"manifest.json": json.dumps(json.loads(held["manifest.json"]) | changes)})


def test_an_owner_without_superuser_rights_restores_everything_and_goes_on(
    laptop, backup, new_hopper, server, tmp_path
):
    target = new_hopper("template0")
    name = target.db.info.dbname
    target.db.execute(f"CREATE ROLE {name} LOGIN PASSWORD 'sample'; ALTER DATABASE {name} OWNER TO {name}")
    target.env["DATABASE_URL"] = f"postgresql://{name}:sample@{server.rpartition('@')[2]}/{name}"

    target("restore", backup)

    assert everything(target) == everything(laptop)
    assert len(everything(target)["files"]) == 1
    assert target.load(write(tmp_path / "4.xml", billstatus(4))).counts("bill") == {"inserted": 1}
    assert target.count("mv_bills_list") == 4


def test_data_is_replaced_only_by_force_and_other_tables_stay(laptop, backup, hopper, tmp_path):
    hopper.load(write(tmp_path / "own", {"roster.json": roster([9]), **bills([9], sponsor=9)}))
    hopper.db.execute("CREATE TABLE notes AS SELECT 'mine' AS note; CREATE VIEW names AS SELECT slug FROM people")
    before = everything(hopper)

    assert "--force" in hopper("restore", backup, expect=3).err
    with open_url(hopper.url) as worker, holding_lock(worker, "ingest"):
        assert "at work" in hopper("restore", backup, "--force", expect=3).err
    assert everything(hopper) == before

    assert hopper("restore", backup, "--force").err == ""
    assert hopper.count("names") == 2
    assert everything(hopper) == everything(laptop) | {"notes": ["(mine)"]}


def test_watchlists_that_were_made_before_any_load_are_replaced_only_by_force(backup, hopper):
    hopper("watchlist", "add", "Desk", "--query", "water")
    assert "--force" in hopper("restore", backup, expect=3).err
    assert hopper.count("watchlists") == 1


def test_a_bad_file_changes_nothing_and_says_why_in_one_line(backup, hopper, tmp_path):
    hopper("import", write(tmp_path / "9.xml", billstatus(9)))
    before, held = everything(hopper), members(backup)
    [kept] = (name for name in held if name.startswith("home/"))
    people = "tables/people.copy"

    for content, cause in (
        (backup.read_bytes()[:-100], "cut off"),
        (zipped(bills([1])), "not a Hopper backup"),
        (zipped(held | {people: held[people].replace(b"Sample", b"Simple")}), "checksum"),
        (zipped(held | {kept: b"other"}), "checksum"),
        (with_manifest(backup, files=["../outside"]), "outside HOPPER_HOME"),
        (with_manifest(backup, version=2), "Upgrade Hopper"),
        (with_manifest(backup, migrations=[*sql.migrations(), 999]), "Upgrade Hopper"),
    ):
        [line] = hopper("restore", write(tmp_path / "bad.zip", content), "--force", expect=1).err.splitlines()
        assert cause in line
    assert everything(hopper) == before


def test_later_tables_are_carried_and_an_older_backup_is_migrated(new_hopper, monkeypatch, tmp_path):
    source, target = new_hopper(), new_hopper()
    later = sql.migrations() | {900: LATER_TABLES}
    monkeypatch.setattr(sql, "migrations", lambda: later)
    source("refresh")
    source.db.execute(
        "INSERT INTO hens (weight) VALUES (0.1::float + 0.2);INSERT INTO eggs (hen) VALUES (1); UPDATE hens SET egg = 1"
    )
    source("backup", tmp_path / "older.zip")

    later[901] = "ALTER TABLE hens RENAME weight TO mass; INSERT INTO eggs (hen) SELECT id FROM hens"
    target("restore", tmp_path / "older.zip")

    assert target.rows("SELECT id, egg, mass, doubled FROM hens") == [(1, 1, 0.1 + 0.2, (0.1 + 0.2) * 2)]
    assert target.rows("SELECT id, hen FROM eggs ORDER BY id") == [(1, 1), (2, 1)]


def test_a_frozen_session_can_be_thawed_after_the_move(new_hopper, tmp_path):
    source, target = new_hopper(), new_hopper()
    source.env["HOPPER_TODAY"] = target.env["HOPPER_TODAY"] = "2027-03-01"
    source.load(write(tmp_path / "files", {"roster.json": roster([1]), **bills([1])}))
    source("prune", "--archive", "us/119")
    source("backup", tmp_path / "backup.zip")

    target("restore", tmp_path / "backup.zip")
    target.load(*target.home.glob("archives/*"))

    assert (target.count("bill_staging"), target.count("session_archives")) == (1, 0)


class FakePrefect(FakeServer):
    def answer(self, asked):
        if asked.headers["Authorization"] != "Basic " + base64.b64encode(b"admin:open-sesame").decode():
            return Answer({}, 401)
        known = asked.path == "/api/variables/name/openstates_promote_exclude_states"
        return {"value": ["TX", "NY"]} if known else Answer({}, 404)


def test_an_edited_variable_is_carried_but_no_secret_and_no_memory_of_prefect(new_hopper, tmp_path):
    source, target = new_hopper(), new_hopper()
    source.db.execute(
        "INSERT INTO exclusion_lists VALUES ('openstates', '{ny}', true, NULL, '{ny}');"
        "INSERT INTO poller_watermarks VALUES ('federal', 'bills', '119', 'cursor', now(), 'cursor')"
    )
    file = tmp_path / "backup.zip"
    with FakePrefect() as prefect:
        write(source.home / "prefect" / "api_url", f"{prefect.url}/api\n".encode())
        assert "HTTP 401" in source("backup", file).err
        source.env |= {"PREFECT_API_AUTH_STRING": "admin:open-sesame", "NYLEG_API_KEY": "sample-key"}
        assert "Prefect" not in source("backup", file).err
    assert "Cannot read the variables" in source("backup", tmp_path / "server down.zip").err

    target("restore", file)

    assert target.one("SELECT states, seen_in_variable FROM exclusion_lists") == (["ny", "tx"], None)
    assert target.one("SELECT cursor, block_cursor FROM poller_watermarks") == ("cursor", None)
    held = b"".join(members(file).values()).decode()
    assert not any(secret in held for secret in ("open-sesame", "sample-key", source.db.info.password))


def test_a_backup_replaces_only_another_backup(laptop, tmp_path):
    other = write(tmp_path / "thesis.zip", b"years of work")
    assert "not a Hopper backup" in laptop("backup", other, expect=2).err
    assert other.read_bytes() == b"years of work"


def test_a_backup_replaces_only_one_from_this_databases_own_past(new_hopper, tmp_path):
    mine, other = new_hopper(), new_hopper()
    monday, latest = tmp_path / "monday.zip", tmp_path / "latest.zip"
    assert "holds no data" in mine("backup", monday).err
    for number, file in enumerate((monday, latest), 1):
        mine("import", write(tmp_path / f"{number}.xml", billstatus(number)))
        mine("backup", file)
    good = latest.read_bytes()

    assert "another database" in other("backup", latest, expect=3).err
    other("import", tmp_path / "1.xml")
    assert "another database" in other("backup", latest, expect=3).err

    other("restore", monday, "--force")
    assert "runs that this database lacks" in other("backup", latest, expect=3).err
    other("import", write(tmp_path / "3.xml", billstatus(3)))
    assert "runs that this database lacks" in other("backup", latest, expect=3).err
    assert latest.read_bytes() == good
    other("backup", monday)

    mine.env["HOPPER_TODAY"] = "2027-08-05"
    mine("import", tmp_path / "3.xml")
    mine("prune")
    mine("backup", latest)
    assert latest.read_bytes() != good


def test_what_the_operator_built_on_hoppers_tables_outlives_a_restore(backup, hopper):
    hopper("restore", backup)
    reader = f"reader_{hopper.db.info.dbname}"
    hopper.db.execute(f"""
        CREATE ROLE {reader}; GRANT SELECT ON people, mv_session_counts TO {reader};
        GRANT SELECT (title) ON entities_bills TO {reader};
        CREATE SCHEMA desk; CREATE VIEW desk.later AS SELECT ''::text AS slug;
        CREATE VIEW desk.names WITH (security_barrier) AS SELECT slug FROM people WHERE slug LIKE '%';
        CREATE OR REPLACE VIEW desk.later AS SELECT slug FROM desk.names; GRANT SELECT ON desk.later TO PUBLIC;
        CREATE MATERIALIZED VIEW titles AS SELECT title FROM entities_bills; CREATE INDEX ON titles (title);
        CREATE INDEX by_title ON entities_bills (title);
        CREATE TABLE desk.notes (slug text REFERENCES people); INSERT INTO desk.notes SELECT min(slug) FROM people
    """)
    built = sql.statements("backup")["built_on_tables"]
    before = sorted(hopper.rows(built))

    hopper("restore", backup, "--force")

    assert sorted(hopper.rows(built)) == before
    assert (hopper.count("desk.later"), hopper.count("titles")) == (2, 3)
    assert hopper.one("SELECT has_table_privilege(%s, 'people', 'SELECT')", reader)

    hopper.db.execute("CREATE FUNCTION mine() RETURNS SETOF people LANGUAGE sql AS 'SELECT * FROM people'")
    assert "function public.mine() would be lost" in hopper("restore", backup, "--force", expect=3).err
    hopper.db.execute("DROP FUNCTION mine; ALTER TABLE people ADD desk text; CREATE VIEW d AS SELECT desk FROM people")
    assert "view public.d would be lost" in hopper("restore", backup, "--force", expect=3).err
    assert hopper.count("d") == 2
