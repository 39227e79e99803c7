"""Every source, in the order to run them."""

from collections.abc import Collection
from pathlib import Path

from hopper.core import registry_files
from hopper.core.errors import UsageError
from hopper.core.settings import Settings
from hopper.sourcekit.registry import load_registry
from hopper.sourcekit.steps import Source
from hopper.sources import alison, extracted, fec, federal, legacy, legiscan, nyleg, openstates, usaspending
from hopper.sources.defined.source import defined_source, stand_in

BUILT_IN = {
    module.SOURCE.name: module.SOURCE for module in (federal, nyleg, alison, openstates, legiscan, fec, usaspending)
}
#: Their records are staged and promoted, but they have nothing to fetch and no registry entry.
STAGED_ONLY = {module.NAME: module.SOURCE for module in (legacy, extracted)}


def add_source(source: Source, entry: Path) -> None:
    """For one that is declared outside this package, with the file that holds its registry entry."""
    BUILT_IN[source.name], registry_files.OWN[source.name] = source, entry


def load_sources(settings: Settings, also: Collection[str] = ()) -> dict[str, Source]:
    """The built-in ones, then those that the registry defines. `also` adds defined ones that are off, or gone."""
    defined = {
        name: defined_source(name, entry.bills)
        for name, entry in load_registry(settings).items()
        if entry.bills and (entry.enabled or name in also)
    }
    known = BUILT_IN | defined
    return known | {name: stand_in(name) for name in also if name not in known}


def source_named(settings: Settings, name: str) -> Source:
    """A source that is off answers to its name."""
    if name not in (sources := load_sources(settings, [n for n, e in load_registry(settings).items() if e.bills])):
        raise UsageError(f"There is no source {name!r}. Choose from {', '.join(sources)}.")
    return sources[name]
