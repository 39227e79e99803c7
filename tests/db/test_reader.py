"""The read-only login. The secret in it is constructed."""

from urllib.parse import urlsplit
from zipfile import ZipFile

import psycopg
import pytest

from hopper import sql
from hopper.db.migrations import migrate
from hopper.db.tables import exportable
from tests.reading import load


def test_it_reads_what_export_offers_and_can_do_nothing_else(hopper, monkeypatch):
    # The logins that other tests leave on this server would keep their temporary tables, and so everyone's.
    hopper.db.execute(f"REVOKE CONNECT ON DATABASE {hopper.db.info.dbname} FROM PUBLIC")
    url = load(hopper)("url", "--read-only").out.strip()
    assert hopper("url", "--read-only").out.strip() == url
    assert hopper.db.info.password not in url
    everything = hopper.column(
        "SELECT relname::text FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind ~ '[rpvm]'"
    )
    hopper.db.execute("DROP VIEW bills_wide")
    monkeypatch.setitem(sql.migrations(), 999, "CREATE VIEW bills_wide AS SELECT * FROM mv_bills_list")
    migrate(hopper.db)

    with psycopg.connect(url, autocommit=True) as reader:

        def may(statement):
            try:
                reader.execute(statement)
            except psycopg.errors.InsufficientPrivilege:
                return False
            return True

        reader.execute("SET default_transaction_read_only = off")
        assert {table for table in everything if may(f"SELECT * FROM {table}")} == set(exportable())
        assert reader.execute("SELECT count(*) FROM sponsorships_wide").fetchone() == (8,)
        for statement in (
            "UPDATE entities_bills SET title = ''",
            "DELETE FROM votes",
            "TRUNCATE bill_actions",
            "CREATE TABLE own (a int)",
            "CREATE TEMPORARY TABLE own (a int)",
            "CREATE SCHEMA own",
            "SELECT lo_create(0)",
            "SELECT * FROM pg_authid",
        ):
            assert not may(statement), statement

    assert hopper("url", "--read-only", "--renew").out.strip() != url
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(url)
    hopper.db.execute("GRANT SELECT ON raw_ingest TO PUBLIC; GRANT UPDATE (title) ON entities_bills TO PUBLIC")
    assert "could also change entities_bills, read raw_ingest" in hopper("url", "--read-only", expect=3).err


@pytest.mark.slow
def test_a_backup_lacks_its_password_and_a_restore_keeps_its_access(hopper, tmp_path):
    url = load(hopper)("url", "--read-only").out.strip()
    hopper("backup", tmp_path / "backup.zip")
    with ZipFile(tmp_path / "backup.zip") as backup:
        assert not any(urlsplit(url).password.encode() in backup.read(name) for name in backup.namelist())
    hopper("restore", tmp_path / "backup.zip", "--force")
    with psycopg.connect(url) as reader:
        assert reader.execute("SELECT count(*) FROM bills_wide").fetchone() == (6,)
