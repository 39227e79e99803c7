"""Each exclusion list as a Prefect variable. The latest edit wins, whether there or in the environment."""

from functools import partial

from prefect.variables import Variable

from hopper.core.settings import Settings
from hopper.db import exclusions
from hopper.db.connection import connect, holding_lock
from hopper.sources.catalog import load_sources


def synchronise(settings: Settings) -> None:
    with connect(settings) as db, holding_lock(db, "exclusion variables"):
        sources = load_sources(settings)
        exclusions.follow_environment(db, settings, sources)
        for name in (name for name, source in sources.items() if source.has_exclusion_list):
            exclusions.mirror_variable(db, name, Variable.get, partial(Variable.set, overwrite=True))
