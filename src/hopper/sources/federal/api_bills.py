"""Bills as the Congress.gov API gives them: a list entry, a lone detail, or a detail with all its lists."""

import re

from hopper.records import Bill
from hopper.sourcekit.formats import Json, Shape
from hopper.sources.federal.bills import ORDERED, STAMPS, build_bill

#: The top field of a bill whose stubs Hopper has replaced with the lists that they point to.
WHOLE_BILL = "billWithLists"

_BECAME_LAW = re.compile(r"Became (?P<type>\w+ Law)(?: No: (?P<number>\d+-\d+))?")


def _parse_thin(fields: Json) -> Bill:
    """It gives no subjects: the policy area alone would replace a richer record's whole list."""
    latest = _BECAME_LAW.match((fields.get("latestAction") or {}).get("text") or "")
    return build_bill(
        fields,
        sponsors=fields.get("sponsors") or (),
        sponsors_are_partial=True,
        laws=fields.get("laws") or ([latest.groupdict()] if latest else ()),
        cost_estimates=fields.get("cboCostEstimates") or (),
        reports=fields.get("committeeReports") or (),
    )


def _parse_whole(fields: Json) -> Bill:
    return build_bill(
        fields,
        # BILLSTATUS text is read without the space around it.
        actions=(action | {"text": (action.get("text") or "").strip()} for action in fields["actions"]),
        sponsors=fields.get("sponsors") or (),
        cosponsors=fields["cosponsors"],
        summaries=fields["summaries"],
        subjects=[fields.get("policyArea") or {}, *fields["subjects"]],
        related=fields["relatedBills"],
        laws=fields.get("laws") or (),
        versions=fields.get("textVersions") or (),
        cost_estimates=fields.get("cboCostEstimates") or (),
        reports=fields.get("committeeReports") or (),
    )


LIST_ENTRY = Shape("api-list", Bill, _parse_thin, volatile=STAMPS, is_list_entry=True)
LONE_DETAIL = Shape("api-detail", Bill, _parse_thin, volatile=STAMPS)
WHOLE = Shape("api-bill", Bill, _parse_whole, volatile=STAMPS, ordered=ORDERED)
