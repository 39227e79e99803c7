"""A CSV dataset names no companions, and Tennessee's lines say only that "the companion" took a bill's place."""

import re
from collections import defaultdict
from collections.abc import Mapping

from hopper.sourcekit.formats import Json
from hopper.sources.legiscan.fields import BILL_ID

_OF_TENNESSEE = "/TN/bill/"
_CHAPTER = re.compile(r"^(?:Comp\. became )?(P\w+\. Ch\. \d+)")
_SAME_AS = 1


def with_companions(bills: list[Json], histories: Mapping[int, list[Json]]) -> list[Json]:
    """Two bills, one of each chamber, are companions if they alone have one chapter number, or else one caption."""
    alike: dict[str, list[Json]] = defaultdict(list)
    for bill in bills:
        if _OF_TENNESSEE in bill.get("url", "") and "bill_number" in bill:
            lines = (_CHAPTER.match(row.get("action", "")) for row in histories.get(bill.get(BILL_ID, 0), ()))
            if sign := next((found[1] for found in lines if found), bill.get("description")):
                alike[sign].append(bill)
    twins = {
        bill["bill_number"]: twin["bill_number"]
        for pair in alike.values()
        if sorted(bill["bill_number"][:2] for bill in pair) == ["HB", "SB"]
        for bill, twin in (pair, pair[::-1])
    }
    return [
        bill | {"sasts": [{"type_id": _SAME_AS, "sast_bill_number": twin}]}
        if (twin := twins.get(bill.get("bill_number")))
        else bill
        for bill in bills
    ]
