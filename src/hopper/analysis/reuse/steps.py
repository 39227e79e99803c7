"""What `hopper analyze reuse` and its flow run."""

from dataclasses import dataclass

from hopper import sql
from hopper.analysis.embedding import NoEmbedder, load_embedder
from hopper.analysis.reuse import texts
from hopper.analysis.reuse.families import regroup
from hopper.analysis.reuse.matching import match_proposed, match_texts
from hopper.analysis.reuse.missing_texts import fetch_texts
from hopper.analysis.reuse.summaries import match_summaries
from hopper.analysis.reuse.vectors import open_store
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import ledger
from hopper.db.connection import connect, holding_lock, value

STEP = "analyze reuse"


@dataclass(frozen=True)
class Options:
    #: None is the setting's value.
    threshold: float | None = None
    cosine: float | None = None
    summaries: bool = True
    #: For how many bills to fetch the texts.
    fetch: int = 0
    full: bool = False


def analyze_reuse(settings: Settings, options: Options) -> list[Outcome]:
    """Texts go first: they need no model, and a first run over the summaries is long."""
    threshold = options.threshold or settings.hopper_reuse_threshold
    outcomes = [_texts(settings, threshold, options.full)]
    if options.summaries:
        outcomes.append(_summaries(settings, threshold, options))
    if options.fetch and (fetched := fetch_texts(settings, options.fetch)):
        outcomes += [*fetched, _texts(settings, threshold, False)]
    return outcomes


def _texts(settings: Settings, threshold: float, full: bool) -> Outcome:
    with connect(settings) as db, holding_lock(db, texts.LOCK), ledger.recording(db, "all", STEP) as outcome:
        texts.index_texts(db, outcome, full)
        match_texts(db, threshold, outcome, full)
        match_proposed(db, threshold, outcome)
        regroup(db)
        if not value(db, "SELECT EXISTS (SELECT FROM reuse_texts)"):
            outcome.warn("No bill has a text yet. Run `hopper run --all`, or see docs/texts.md.")
    return outcome


def _summaries(settings: Settings, threshold: float, options: Options) -> Outcome:
    step = "analyze summaries"
    with connect(settings) as db, holding_lock(db, texts.LOCK), ledger.recording(db, "all", step) as outcome:
        if not value(db, "SELECT EXISTS (SELECT FROM entities_bills)"):
            return outcome
        try:
            embedder = load_embedder(settings)
        except NoEmbedder as error:
            if options.cosine or options.fetch or settings.key("QDRANT_URL"):
                raise
            outcome.warn(f"Summaries were not compared; --no-summaries leaves them out. {error}")
            return outcome
        with open_store(db, settings, embedder.name) as store:
            match_summaries(db, embedder, store, options.cosine or settings.hopper_summary_threshold, outcome)
        match_proposed(db, threshold, outcome)
        regroup(db)
        if not options.fetch and (lacking := value(db, sql.statements("reuse_summaries")["lacking_texts"])):
            outcome.warn(
                f"Bills with an alike summary but no text to compare: {lacking:,}. --fetch N gets texts for N."
            )
    return outcome
