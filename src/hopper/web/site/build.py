"""Builds the static site, unless nothing that it shows has changed."""

from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote, urlsplit

from hopper import sql
from hopper.core import clock
from hopper.core.code_version import digest_of
from hopper.core.errors import HopperError, UsageError
from hopper.core.outcome import Outcome
from hopper.core.settings import DEFAULT_SITE_URL, Settings
from hopper.db import ledger, views
from hopper.db.connection import Connection, column, connect, holding_lock
from hopper.sourcekit.registry import load_registry
from hopper.web.site import npm, paths
from hopper.web.site.folder import rewriting

_SQL = sql.statements("site_versions")
_STATIC_FILES = ("hopper.css", "mark.svg", "search.js")
#: The packages that decide what a page shows.
_SHOWING = ("web", "queries", "analysis", "records", "legislatures", "core", "sql")


def default_folder(settings: Settings) -> Path:
    return settings.hopper_home / "site"


def build_site(settings: Settings, out: Path | None = None, base_url: str | None = None) -> Outcome:
    base_url = _checked(base_url or settings.hopper_site_url or DEFAULT_SITE_URL)
    with connect(settings) as db, holding_lock(db, "build"), ledger.recording(db, "site", "build") as outcome:
        views.refresh(db)
        static_files = _static_files(settings, outcome)
        photos = {file.stem: file.stat().st_mtime_ns for file in (settings.hopper_home / paths.PHOTOS).glob("*.jpg")}
        # One snapshot, so that a promotion meanwhile leaves no link without its page.
        with db.transaction():
            db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            # Sorting whole tables to join them, or sharing them out among workers, only costs more here.
            db.execute("SET LOCAL enable_mergejoin = off; SET LOCAL max_parallel_workers_per_gather = 0")
            edition = _edition(db, settings, base_url)
            stamp = _digest(
                _data(db), clock.today(), settings, load_registry(settings), sorted(photos.items()), static_files
            )
            with rewriting(out or default_folder(settings), outcome, edition, stamp) as folder:
                if not folder.is_current:
                    # Importing it takes as long as all the rest of a build that has nothing to do.
                    from hopper.web.site.writing import SiteWriter

                    # A few statements read thousands of pages, and planning them costs more than running them.
                    db.prepare_threshold = 2
                    SiteWriter(db, settings, folder, base_url, photos).write(static_files)
    return outcome


def _checked(base_url: str) -> str:
    try:
        url = urlsplit(base_url.strip())
        if url.scheme in ("http", "https") and url.hostname and not (url.query or url.fragment or url.username):
            return f"{url.scheme}://{url.netloc}{quote(url.path.rstrip('/'), safe='/%')}"
    except ValueError:
        pass
    raise UsageError("--base-url (or HOPPER_SITE_URL) is no plain web address. Write it as https://example.org/bills.")


def _static_files(settings: Settings, outcome: Outcome) -> dict[str, bytes]:
    found = {name: files(__package__).joinpath("static", name).read_bytes() for name in _STATIC_FILES}
    try:
        # Not `.mjs`, which some hosts serve with a type that browsers refuse.
        found["fuse.js"] = npm.obtain(npm.FUSE, settings.hopper_home / "npm")
    except HopperError as error:
        outcome.warn(f"Search will not forgive typos, as Fuse.js is missing ({error}). See docs/site.md.")
    return found


def _edition(db: Connection, settings: Settings, base_url: str) -> str:
    """When this changes, every page does."""
    credits = {name: entry.credit for name, entry in load_registry(settings).items()}
    credited = column(db, sql.statements("site")["sources"], [list(credits)])
    database = db.execute(_SQL["database"]).fetchone()
    return _digest(digest_of(*_SHOWING), database, base_url, settings.hopper_site_notice, credits, credited)


def _data(db: Connection) -> object:
    """Differs after any change that a page could show, even one made in SQL by hand."""
    stamps = " UNION ALL ".join(_SQL["stamp_of"].format(table=table) for table in column(db, _SQL["tables"]))
    return sorted(db.execute(stamps)), db.execute(sql.statements("site")["counts"]).fetchone()


def _digest(*facts: object) -> str:
    return sha256(repr(facts).encode()).hexdigest()
