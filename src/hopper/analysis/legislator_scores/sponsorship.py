"""The scores that are plain counts of a member's bills: effectiveness, bipartisanship and the bills' own lean."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from hopper.analysis.legislator_scores.chambers import Chamber
from hopper.analysis.legislator_scores.findings import Finding, Findings, why_no_party
from hopper.records.parties import main_party
from hopper.records.score_rules import COSPONSOR_WEIGHT, FEWEST_AT_A_STAGE, FEWEST_LED, FEWEST_SCORED, FEWEST_SIGNED

STAGES = ("out_of_committee", "passed_a_chamber", "passed_the_legislature", "enacted")


def effectiveness(chamber: Chamber) -> Findings:
    """The member's share of the chamber's bills at each stage, averaged over the stages. The chamber's mean is 1."""
    counts: dict[int, Counter[str]] = {
        id_: Counter(dict.fromkeys(("bills_led", *STAGES), 0)) for id_ in chamber.parties
    }
    credit: dict[str, Counter[int]] = {stage: Counter() for stage in STAGES}
    for bill in chamber.bills:
        if bill.is_policy and bill.origin in (chamber.name, None):
            for id_ in bill.leads:
                counts[id_].update(["bills_led", *STAGES[: bill.stage]])
                for stage in STAGES[: bill.stage]:
                    credit[stage][id_] += 1
    eligible = {id_ for id_, own in counts.items() if own["bills_led"] >= FEWEST_LED}
    totals = {stage: sum(credit[stage][id_] for id_ in eligible) for stage in STAGES}
    totals = {stage: total for stage, total in totals.items() if total >= FEWEST_AT_A_STAGE}

    def finding(id_: int) -> Finding:
        led, own = counts[id_]["bills_led"], dict(counts[id_])
        if id_ not in eligible:
            return Finding(
                None, led, f"led fewer than {FEWEST_LED} of the chamber's bills that are held, resolutions aside", own
            )
        if not totals:
            reason = f"the members compared have got fewer than {FEWEST_AT_A_STAGE} of the bills held out of committee"
            return Finding(None, led, reason, own)
        share = sum(credit[stage][id_] / total for stage, total in totals.items()) / len(totals)
        return Finding(share * len(eligible), led, None, own)

    return {id_: finding(id_) for id_ in chamber.parties}


def bipartisanship(chamber: Chamber) -> Findings:
    """Of the bills that the member led or joined, the share that another party joined or led."""
    party = {id_: name for id_, label in chamber.parties.items() if (name := main_party(label))}
    signed, crossing = Counter[int](), Counter[int]()
    for bill in chamber.bills:
        then = {id_: name for id_ in bill.signers if (name := main_party(bill.parties.get(id_, party.get(id_))))}
        leading = {then[id_] for id_ in bill.leads if id_ in then}
        if not (bill.is_policy and leading):
            continue
        signed.update(then.keys())
        crossing.update(id_ for id_ in bill.leads if len(set(then.values())) > 1)
        crossing.update(id_ for id_ in bill.cosponsors if id_ in then and then[id_] not in leading)
    has_two_parties = len(set(party.values())) > 1
    # Where a source lists one sponsor a bill, everyone would score zero.
    lists_cosponsors = sum(len(bill.signers) > 1 for bill in chamber.bills if bill.is_policy) >= FEWEST_SIGNED

    def finding(id_: int) -> Finding:
        if id_ not in party:
            return Finding(None, 0, why_no_party(chamber.parties[id_]))
        counts = {"bills_signed": signed[id_], "across_parties": crossing[id_]}
        for is_lacking, reason in (
            (not lists_cosponsors, f"fewer than {FEWEST_SIGNED} of the chamber's bills that are held have two signers"),
            (not has_two_parties, "no member of a second party in the chamber signed any of the bills held"),
            (signed[id_] < FEWEST_SIGNED, f"signed fewer than {FEWEST_SIGNED} of the bills that this score counts"),
        ):
            if is_lacking:
                return Finding(None, signed[id_], reason, counts)
        return Finding(crossing[id_] / signed[id_], signed[id_], None, counts)

    return {id_: finding(id_) for id_ in chamber.parties}


def lean_of_bills(groups: Iterable[tuple[int, bool, int, int]]) -> Findings:
    """Each group is a legislator, whether they led, how many scored bills, and the sum of those scores."""
    by_member: dict[int, dict[bool, tuple[int, int]]] = defaultdict(lambda: {True: (0, 0), False: (0, 0)})
    for id_, leading, bills, total in groups:
        by_member[id_][leading] = bills, total
    findings = {}
    for id_, own in by_member.items():
        (led, led_total), (joined, joined_total) = own[True], own[False]
        counts = {"scored_bills_led": led, "scored_bills_joined": joined}
        if led + joined < FEWEST_SCORED:
            findings[id_] = Finding(
                None, led + joined, f"signed fewer than {FEWEST_SCORED} bills that the model has scored", counts
            )
        else:
            mean = (led_total + COSPONSOR_WEIGHT * joined_total) / (led + COSPONSOR_WEIGHT * joined)
            findings[id_] = Finding(mean, led + joined, None, counts)
    return findings
