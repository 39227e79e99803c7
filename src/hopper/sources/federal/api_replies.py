"""Tells the replies of Congress.gov apart, and knows GovInfo's listings, which hold no records."""

import re
from collections.abc import Iterator
from functools import partial

from hopper.core.errors import BadInput
from hopper.files.decoding import read_json
from hopper.files.documents import Document
from hopper.sourcekit.formats import Format, Json, Piece, Raw, Shape, Skipped, each
from hopper.sources.federal import api_bills, api_members, schedules
from hopper.sources.federal.bills import raw_bill

# The `request` that every reply echoes may lie beyond the head, and recorders cut the host from addresses.
_CONGRESS_SIGNS = re.compile(
    rf'"{api_bills.WHOLE_BILL}"|"(?:bioguideId|originChamber|sourceSystem|versionCode|committeeMeeting)"\s*:'
    r'|"contentType"\s*:\s*"application/json"'
)
_CONGRESS_LINK = re.compile(r'/v3/[^"]*format=json')
_GOVINFO_SIGNS = re.compile(r'"(?:packageId|collectionCode|justFileName)"\s*:|"No results found"')
_SITEMAP = re.compile(r"<(?:urlset|sitemapindex)\b.*govinfo\.gov", re.DOTALL)


def _bill(shape: Shape, fields: Json) -> Raw:
    return raw_bill(shape.name, fields, fields)


def _split(document: Document) -> Iterator[Piece]:
    match read_json(document):
        case {api_bills.WHOLE_BILL: dict(bill)}:
            yield _bill(api_bills.WHOLE, bill)
        case {"bill": dict(bill)}:
            yield _bill(api_bills.LONE_DETAIL, bill)
        case {"bills": list(bills)}:
            yield from each("bill", bills, partial(_bill, api_bills.LIST_ENTRY))
        case {"member": dict(member)}:
            yield api_members.raw_member(api_members.DETAIL, member)
        case {"members": list(members)}:
            yield from each("member", members, partial(api_members.raw_member, api_members.LIST_ENTRY))
        case {"committeeMeeting": dict(meeting)}:
            yield schedules.raw_event(meeting)
        case {"error": error}:
            raise BadInput(f"it is an error message from Congress.gov, not data ({error})")
        case _:
            yield Skipped("a Congress.gov reply that holds no whole bill, member or meeting")


def _is_listing(document: Document) -> bool:
    if document.head.startswith("{"):
        return bool(_GOVINFO_SIGNS.search(document.head))
    return document.head.startswith("<") and bool(_SITEMAP.search(document.head))


CONGRESS_REPLY = Format(
    "congress-api",
    lambda document: (
        document.head.startswith("{")
        and bool(_CONGRESS_SIGNS.search(document.head) or _CONGRESS_LINK.search(document.head))
    ),
    _split,
    (
        api_bills.WHOLE,
        api_bills.LONE_DETAIL,
        api_bills.LIST_ENTRY,
        api_members.DETAIL,
        api_members.LIST_ENTRY,
        schedules.EVENT,
    ),
)
GOVINFO_LISTING = Format(
    "govinfo-listing", _is_listing, lambda _: iter([Skipped("a GovInfo listing, which only points to other files")])
)
