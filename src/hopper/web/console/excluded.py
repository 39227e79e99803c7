"""The exclusion lists, as the console shows and edits them."""

from collections.abc import Collection
from contextlib import suppress

from psycopg.errors import LockNotAvailable

from hopper.core.errors import UsageError
from hopper.core.settings import Settings
from hopper.db import exclusions
from hopper.db.connection import Connection, lock_until_commit
from hopper.ops.prefect_client import Prefect, PrefectUnavailable
from hopper.sources.catalog import load_sources


def catch_up(db: Connection, settings: Settings) -> str | None:
    """Takes up edits made elsewhere, unless a promotion is in the way. Returns what is wrong with one."""
    try:
        with suppress(LockNotAvailable), db.transaction():
            db.execute("SET LOCAL lock_timeout = '500ms'")
            for name, source in load_sources(settings).items():
                if source.has_exclusion_list:
                    edit(db, settings, name, None)
    except UsageError as error:
        return str(error)
    return None


def edit(db: Connection, settings: Settings, source: str, states: Collection[str] | None) -> None:
    """An earlier edit to the environment or the Prefect variable must not be mistaken for a later one."""
    prefect = Prefect.of(settings)
    with db.transaction():
        lock_until_commit(db, "exclusion variables")
        exclusions.follow_environment(db, settings, [source])
        if states is not None:
            exclusions.overrule(db, source, states)
        # After an edit the variable is overwritten unread, so one that holds no list is mended too.
        read = prefect.variable if states is None else lambda _name: None
        with suppress(PrefectUnavailable):
            exclusions.synchronise_variable(db, source, read, prefect.set_variable)
