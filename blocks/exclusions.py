"""Each exclusion list as a Prefect variable. The latest edit wins, whether there or in the environment."""

from functools import partial

from prefect.variables import Variable

from hopper.core.settings import Settings
from hopper.ops.variables import mirror_exclusions


def synchronise(settings: Settings) -> None:
    mirror_exclusions(settings, Variable.get, partial(Variable.set, overwrite=True))
