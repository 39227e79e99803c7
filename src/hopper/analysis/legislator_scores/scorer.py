"""Works out every score of a legislature, and stores those that changed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from hopper import sql
from hopper.analysis.legislator_scores.chambers import chambers
from hopper.analysis.legislator_scores.donors import donor_alignment
from hopper.analysis.legislator_scores.findings import Finding, Findings, pooled
from hopper.analysis.legislator_scores.ideal_points import vote_ideology
from hopper.analysis.legislator_scores.ideology import ideology
from hopper.analysis.legislator_scores.sponsorship import bipartisanship, effectiveness, lean_of_bills
from hopper.analysis.legislator_scores.voting import votings
from hopper.core import clock, progress
from hopper.core.errors import Refused
from hopper.core.jurisdictions import FEDERAL, JURISDICTIONS
from hopper.core.outcome import Fate, Outcome
from hopper.core.settings import Settings
from hopper.db import ledger, views
from hopper.db.connection import Connection, column, connect, lock_until_commit, value
from hopper.db.sync import upsert

STEP = "score legislators"
#: Raise a score's version with any change that would give other values from the same data.
METHOD_VERSIONS = {
    "ideology_score": 2,
    "vote_ideology_score": 1,
    "prism_score": 2,
    "effectiveness_score": 3,
    "bipartisanship_score": 3,
    "donor_alignment_score": 1,
}
_SQL = sql.statements("legislator_scores")


def score_legislators(settings: Settings, states: Sequence[str] = ()) -> Outcome:
    """Without `states`, every legislature that has bills, votes or old scores."""
    with connect(settings) as db, ledger.recording(db, "all", STEP, ",".join(states)) as outcome:
        # It says which votes were on the floor, and who served.
        views.refresh(db)
        held = column(db, _SQL["legislatures"])
        chosen = [code for code in held if code in (states or held)]
        for done, code in enumerate(chosen):
            progress.report(f"score {JURISDICTIONS[code]}", done, len(chosen))
            with db.transaction():
                # So that no merge of people falls between the reading and the writing.
                lock_until_commit(db, "promote")
                for name, findings in _findings(db, code).items():
                    _save(db, code, name, findings, outcome)
        if lacking := [JURISDICTIONS[code] for code in states if code not in held]:
            raise Refused(f"No bill of {', '.join(lacking)} has a linked sponsor. Load its bills with `hopper run`.")
        if not held:
            raise Refused("No bill has a linked sponsor. Load members and bills with `hopper run` first.")
    return outcome


def _findings(db: Connection, code: str) -> dict[str, Findings]:
    leans = lean_of_bills(db.execute(_SQL["scored_bills"], [code]))
    by_term: dict[str, dict[int, list[Finding]]] = defaultdict(lambda: defaultdict(list))
    for chamber in chambers(db, code):
        where = {"chamber": chamber.name, "sessions": chamber.sessions}
        for name, findings in (
            ("ideology_score", ideology(chamber, _scores(leans))),
            ("effectiveness_score", effectiveness(chamber)),
            ("bipartisanship_score", bipartisanship(chamber)),
        ):
            for id_, finding in findings.items():
                by_term[name][id_].append(replace(finding, basis=where | finding.basis))
    for voting in votings(db, code):
        where = {"chamber": voting.chamber, "sessions": voting.sessions}
        for id_, finding in vote_ideology(voting, _scores(leans)).items():
            by_term["vote_ideology_score"][id_].append(replace(finding, basis=where | finding.basis))
    found = {name: {id_: pooled(terms) for id_, terms in by_term[name].items()} for name in METHOD_VERSIONS}
    found["prism_score"] = leans
    if code == FEDERAL:
        labels = db.execute("SELECT id, party FROM entities_legislators WHERE jurisdiction = %s", [code]).fetchall()
        periods = value(db, "SELECT coalesce(jsonb_agg(p ORDER BY cycle), '[]') FROM campaign_periods p")
        held = {"cycles": [period["cycle"] for period in periods], "periods": periods}
        aligned = donor_alignment(db.execute(_SQL["pac_gifts"]), _scores(found["ideology_score"]), dict(labels))
        found["donor_alignment_score"] = {id_: replace(f, basis=f.basis | held) for id_, f in aligned.items()}
    return found


def _scores(findings: Findings) -> dict[int, float]:
    return {id_: finding.score for id_, finding in findings.items() if finding.score is not None}


def _save(db: Connection, code: str, name: str, findings: Findings, outcome: Outcome) -> None:
    before = set(column(db, _SQL["with_a_score"].format(name=name), [code]))
    rows = (
        {
            "legislator_id": id_,
            "name": name,
            # Rounded, so that the last digits of another machine's arithmetic are no change.
            "score": None if finding.score is None else round(finding.score, 4),
            "withheld": finding.withheld,
            "counts": finding.counts,
            "basis": finding.basis | ({"standard_error": round(error, 4)} if (error := finding.standard_error) else {}),
            "method_version": METHOD_VERSIONS[name],
        }
        for id_, finding in findings.items()
    )
    written = {id_ for id_, _ in upsert(db, "legislator_scores", ("legislator_id", "name"), rows)}
    db.execute(_SQL["stamp"], [clock.now(), name, list(written)])
    dropped = db.execute(_SQL["drop_the_rest"], [code, name, list(findings)]).rowcount
    if db.execute(_SQL["fill_column"].format(name=name), [code]).rowcount or written or dropped:
        views.mark_stale(db)
    for id_, finding in findings.items():
        fate: Fate = "unchanged" if id_ not in written else "updated" if id_ in before else "inserted"
        outcome.count("all", name, "skipped" if finding.withheld else fate, finding.withheld or "")
