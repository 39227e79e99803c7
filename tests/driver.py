"""Runs Hopper as its user would, against one test's own database."""

import contextlib
import io
import json
from dataclasses import dataclass
from functools import cache
from unittest.mock import patch

import typer.main
import yaml

from hopper.cli import main
from hopper.core.registry_files import all_files
from hopper.db.connection import open_url
from hopper.sourcekit.registry import shipped_entries
from tests.snapshot import snapshot

# Typer builds every command anew on each call, which costs more than many commands do.
typer.main.get_command = cache(typer.main.get_command)

_BOOKKEEPING = (
    "pipeline_runs", "raw_ingest", "staging_confirmations", "staged_rosters", "vendor_counts", "vendor_fields",
    "vendor_stamps", "poller_watermarks", "host_pace", "quota_usage", "promote_state", "details_due",
    "source_polls", "feed_reads", "staged_pulls", "session_readings", "session_confirmations", "known_files",
)  # fmt: skip


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def counts(self, kind, step=""):
        """The non-zero fates of one kind of record, from `--json`, over the steps whose name starts so."""
        totals = {}
        for outcome in self.json:
            for row in outcome["counts"] if outcome["step"].startswith(step) else ():
                for fate in ("inserted", "updated", "unchanged", "skipped", "quarantined"):
                    if row["kind"] == kind and row[fate]:
                        totals[fate] = totals.get(fate, 0) + row[fate]
        return totals


class Hopper:
    def __init__(self, url, home, refuser):
        self.url, self.home = url, home
        self.db = open_url(url)
        home.mkdir(parents=True)
        self.env = {
            "DATABASE_URL": url,
            "HOPPER_HOME": str(home),
            "HOPPER_SOURCES": str(home / "sources.yaml"),
            "OPENSTATES_MIRROR": "off",
            "FEDERAL_VOTES": "off",
            "FEDERAL_MEETINGS": "off",
        }
        quick = {"base_url": refuser, "rate_limit_rps": 10_000, "backoff_seconds": 0, "throttled_seconds": 0}
        quick["only_hosts"] = ["127.0.0.1"]
        self.registry = {
            source: {"services": {name: dict(quick) for name in entry["services"]}}
            for source, entry in shipped_entries(all_files()).items()
        }
        self.save_registry()

    def save_registry(self):
        (self.home / "sources.yaml").write_text(yaml.dump(self.registry, Dumper=yaml.CSafeDumper))

    def point(self, source, service, base_url, **settings):
        """Points a service at a fake vendor. Until then it points at a loopback server that refuses."""
        self.registry[source]["services"][service] |= {"base_url": base_url, **settings}
        self.save_registry()

    def __call__(self, *arguments, expect=0):
        """Runs a command in this process. `expect=None` accepts any exit status."""
        out, err, status = io.StringIO(), io.StringIO(), 0
        with (
            patch.dict("os.environ", self.env),
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(err),
        ):
            try:
                main([str(argument) for argument in arguments])
            except SystemExit as stop:
                status = stop.code or 0
        result = Result(status, out.getvalue(), err.getvalue())
        assert expect in (None, status), f"exit {status}\n{result.out}\n{result.err}"
        return result

    def load(self, *paths):
        """Imports and promotes; returns the promotion's result."""
        self("import", *paths)
        return self("promote", "--json")

    def rows(self, query, *params):
        return self.db.execute(query, params or None).fetchall()

    def column(self, query, *params):
        return [row[0] for row in self.rows(query, *params)]

    def one(self, query, *params):
        [row] = self.rows(query, *params)
        return row[0] if len(row) == 1 else row

    def count(self, table_and_condition, *params):
        return self.one(f"SELECT count(*) FROM {table_and_condition}", *params)

    def content(self):
        """The canonical content, comparable between databases."""
        return snapshot(self.db)

    def bill_views(self):
        tables = ("mv_bills_list", "mv_bill_detail", "mv_legislator_profiles", "session_totals", "bill_search")
        return {table: sorted(self.column(f"SELECT t::text FROM {table} t")) for table in tables}

    def assert_views_are_whole(self):
        """What refreshes of the changed bills have left is what a refresh of them all gives."""
        self("refresh")
        kept = self.bill_views()
        self.db.execute("TRUNCATE bills_listed, bills_detailed, bill_search")
        self("refresh", "--force")
        assert kept == self.bill_views()

    def row_versions(self):
        """Changes if any staging, canonical or view row is written, even with the same values."""
        tables = self.column(
            "SELECT relname::text FROM pg_class WHERE relkind IN ('r', 'm') "
            "AND relnamespace = 'public'::regnamespace AND relname <> ALL(%s)",
            list(_BOOKKEEPING),
        )
        return {table: self.one(f"SELECT count(*), sum(xmin::text::bigint) FROM {table}") for table in tables}
