"""Whom else a member's PACs fund, set against the member's own party. It shows association, never influence."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean, linear_regression, pstdev
from typing import NamedTuple

from hopper.analysis.legislator_scores.findings import Finding, Findings, why_no_party
from hopper.records.parties import main_party
from hopper.records.score_rules import FEWEST_IN_PARTY, FEWEST_OTHER_RECIPIENTS, FEWEST_PACS

#: A legislator, a PAC, and the net dollars between them.
Gift = tuple[int, str, float]


class DonorLean(NamedTuple):
    lean: float | None
    pacs: int
    dollars: float


def donor_leans(gifts: Iterable[Gift], ideology: Mapping[int, float]) -> dict[int, DonorLean]:
    """The mean position of each member's PACs, by dollars. A PAC's position is that of its *other* recipients."""
    by_pac: dict[str, dict[int, float]] = defaultdict(dict)
    positions: dict[int, list[tuple[float, float]]] = {}
    for id_, pac, dollars in gifts:
        positions.setdefault(id_, [])
        if dollars > 0 and id_ in ideology:
            by_pac[pac][id_] = dollars
    for recipients in by_pac.values():
        if len(recipients) > FEWEST_OTHER_RECIPIENTS:
            total, moment = sum(recipients.values()), sum(ideology[id_] * d for id_, d in recipients.items())
            for id_, dollars in recipients.items():
                positions[id_].append(((moment - ideology[id_] * dollars) / (total - dollars), dollars))
    leans = {}
    for id_, pacs in positions.items():
        dollars = sum(d for _, d in pacs)
        lean = sum(position * d for position, d in pacs) / dollars if len(pacs) >= FEWEST_PACS else None
        leans[id_] = DonorLean(lean, len(pacs), dollars)
    return leans


def donor_alignment(gifts: Iterable[Gift], ideology: Mapping[int, float], labels: Mapping[int, str | None]) -> Findings:
    """Each lean in standard deviations of the member's party.

    Across parties it would only say which party the member is in. And as most PACs give to both, a plain
    difference from ideology would restate ideology; so the gap is what a line through the party leaves over.
    """
    leans = donor_leans(gifts, ideology)
    findings: Findings = {}
    by_party: dict[str, dict[int, float]] = defaultdict(dict)
    for id_, (lean, pacs, _) in leans.items():
        if id_ not in ideology:
            reason = "has no ideology score, which this one needs"
        elif lean is None:
            reason = (
                f"in the gifts held, fewer than {FEWEST_PACS} PACs gave to this member and to two others with a score"
            )
        elif not (party := main_party(labels.get(id_))):
            reason = why_no_party(labels.get(id_))
        else:
            reason = f"fewer than {FEWEST_IN_PARTY} members of the party can be compared in the gifts held"
            by_party[party][id_] = lean
        findings[id_] = Finding(None, pacs, reason, {"pacs": pacs})
    for party, members in by_party.items():
        own, theirs = _standardised([ideology[id_] for id_ in members]), _standardised(list(members.values()))
        if not (own and theirs):
            continue
        slope = linear_regression(own, theirs).slope
        for id_, position, score in zip(members, own, theirs, strict=True):
            _, pacs, dollars = leans[id_]
            counts = {"pacs": pacs, "dollars": round(dollars), "party_members": len(members)}
            figures = {"donor_lean": members[id_], "ideology_in_party": position, "gap": score - slope * position}
            basis = {"party": party} | {name: round(figure, 4) for name, figure in figures.items()}
            findings[id_] = Finding(score, pacs, None, counts, basis)
    return findings


def _standardised(values: list[float]) -> list[float] | None:
    if len(values) < FEWEST_IN_PARTY or (spread := pstdev(values)) < 1e-9:
        return None
    mean = fmean(values)
    return [(value - mean) / spread for value in values]
