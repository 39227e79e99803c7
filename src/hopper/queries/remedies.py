"""What an operator can do about a gap in coverage."""

from hopper.core.settings import Settings
from hopper.db import exclusions
from hopper.db.connection import Connection
from hopper.pipeline import steps as pipeline
from hopper.queries.coverage_replies import GapKind
from hopper.sourcekit.registry import load_registry
from hopper.sources.catalog import load_sources


class Remedies:
    def __init__(self, db: Connection, settings: Settings) -> None:
        registry = load_registry(settings)
        self._excluded = exclusions.load(db)
        #: By source: its jurisdictions, and the keys that would give it another way to their bills.
        self._sources: dict[str, tuple[tuple[str, ...], list[str]]] = {}
        for name, source in load_sources(settings).items():
            # A legislature's own source has everything, once it runs at all.
            is_whole = len(source.jurisdictions) == 1 and pipeline.is_ready(settings, name)
            services = (step.needs for step in source.steps if step.stage == "bills" and step.needs and not is_whole)
            keys = (registry[name].services[service].key_setting for service in services)
            self._sources[name] = source.jurisdictions, [key for key in keys if key and not settings.key(key)]

    def of(self, kind: GapKind, code: str, earlier_year: int | None) -> str:
        run = f"hopper run --state {code}" + (f" --session-year {earlier_year}" if earlier_year else "")
        if kind == "text":
            return f"Run `{run} --all`, which reads the texts from the legislature's site."
        keys = dict.fromkeys(key for covered, keys in self._sources.values() if code in covered for key in keys)
        further = f"set {' or '.join(keys)} and run it again" if keys else "no source that is set up has more"
        remedy = f"Run `{run}`. If the gap remains, {further}."
        if kind == "not_held" and (lists := [name for name, codes in self._excluded.items() if code in codes]):
            return f"{remedy} It is on the exclusion list of {' and '.join(lists)}, which promotes none of it."
        return remedy
