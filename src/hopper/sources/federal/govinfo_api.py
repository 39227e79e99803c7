"""The `govinfo` step: asks the GovInfo API which BILLSTATUS files were published, and takes them from the bulk site."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import partial

from hopper.core.errors import BadInput
from hopper.sourcekit.formats import Json
from hopper.sourcekit.steps import Context, Event, Request
from hopper.sources.federal import sitemaps
from hopper.sources.federal.bills import TYPES
from hopper.sources.federal.bulk_folder import FIRST_CONGRESS, Folder
from hopper.sources.federal.scope import (
    OVERLAP,
    congresses,
    convened,
    cursor_of,
    for_each,
    published_at,
    utc_text,
    window_checkpoint,
)

_PAGE_SIZE = 1000
_OFFSET = re.compile(r"[?&]offsetMark=([^&#]+)")


def read_collection(context: Context) -> Iterator[Event]:
    if not context.scope.bills:
        yield from for_each(congresses(context, FIRST_CONGRESS), partial(_read_congress, context))


def _read_congress(context: Context, congress: int) -> Iterator[Event]:
    cursor = cursor_of(context, congress) or cursor_of(context, congress, sitemaps.STEP) or convened(congress)
    start = context.scope.since or cursor - OVERLAP
    if start >= context.now:
        return
    # The `congress` filter is not documented for this route, and reprocessing floods it with old ones.
    package_id = re.compile(rf"BILLSTATUS-{congress}({'|'.join(TYPES)})(\d+)")
    published: dict[str, dict[int, datetime]] = defaultdict(dict)
    packages = _packages(context, congress, start)
    for package in packages:
        if name := package_id.fullmatch(str(package.get("packageId"))):
            published[name[1]][int(name[2])] = published_at(package.get("lastModified")) or context.now
    for type_, listed in published.items():
        folder = Folder(context, congress, type_)
        yield from folder.read(folder.changed(listed, context.scope.since))
    # The newest come first, so no earlier page could have moved the cursor.
    yield window_checkpoint(congress, start, context.now, bool(packages))


def _packages(context: Context, congress: int, start: datetime) -> list[Json]:
    window = f"collections/BILLSTATUS/{utc_text(start)}/{utc_text(context.now)}"
    packages: dict[str, Json] = {}
    offsets, totals = ["*"], []
    while True:
        # The offset goes into the URL and not into `params`, which would encode it again.
        request = Request(
            "govinfo", f"{window}?offsetMark={offsets[-1]}", {"pageSize": _PAGE_SIZE, "congress": congress}
        )
        page = context.fetch(request).json()
        packages |= {package.get("packageId") or repr(package): package for package in page["packages"]}
        totals.append(page["count"])
        following = _OFFSET.search(page.get("nextPage") or "")
        if not following or following[1] in offsets:
            break
        offsets.append(following[1])
    # A package that is published again during the walk leaves the window, and is in the next one.
    if len(packages) < min(totals):
        raise BadInput(f"GovInfo counts {min(totals):,} changed packages, but listed {len(packages):,}")
    return list(packages.values())
