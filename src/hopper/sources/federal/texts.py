"""The `texts` step: the versions that staged bills list, from GovInfo's zips where many are due, else one by one."""

import zipfile
from collections import defaultdict
from collections.abc import Generator, Iterator
from typing import Any

import msgspec

from hopper.core.errors import FetchError
from hopper.core.jurisdictions import FEDERAL
from hopper.sourcekit.steps import Context, Event, Reply, Request, Step
from hopper.sourcekit.texts import Follower, Link, Wanted
from hopper.sources.federal.bills import type_and_number
from hopper.sources.federal.scope import congresses, missed
from hopper.sources.federal.text_versions import PACKAGE, named_in, package_id

_FIRST_IN_BULK = 113
# A zip holds a whole year, and costs about as much as this many requests.
_FEWEST_FOR_A_ZIP = 100


def _read_texts(context: Context) -> Iterator[Event]:
    follower = Follower(context, "federal", "bulk")
    for congress in congresses(context):
        by_type: dict[str, dict[str, Wanted]] = defaultdict(dict)
        for _, listed in context.stored.bill_fields(FEDERAL, str(congress), "textVersions"):
            for package, wanted in _versions(listed):
                if follower.is_due(wanted):
                    by_type[type_and_number(wanted.version.bill)[0]][package] = wanted
        for type_, due in by_type.items():
            for year in (1, 2):
                if congress >= _FIRST_IN_BULK and len(due) >= _FEWEST_FOR_A_ZIP:
                    due = yield from _read_zip(context, f"{congress}/{year}/{type_}", due)
            yield from follower.follow(due.values())


def _versions(listed: Any) -> Iterator[tuple[str, Wanted]]:
    """BILLSTATUS and the API nest the links differently, and only the package that each one names matters."""
    for name in PACKAGE.finditer(msgspec.json.encode(listed).decode()):
        if version := named_in(name[0]):
            package = package_id(version.bill, version.name)
            folder = f"content/pkg/{package}"
            links = Link(f"{folder}/xml/{package}.xml", "xml"), Link(f"{folder}/html/{package}.htm", "pre")
            yield package, Wanted(version, links)


def _read_zip(context: Context, folder: str, due: dict[str, Wanted]) -> Generator[Event, None, dict[str, Wanted]]:
    """Returns what is still due."""
    url = f"bulkdata/BILLS/{folder}/BILLS-{folder.replace('/', '-')}.zip"
    try:
        response = context.fetch(Request("bulk", url, expect="zip", download=True, awaited=True))
        with response.document().open() as stream, zipfile.ZipFile(stream) as bundle:
            held = {found[0] for name in bundle.namelist() if (found := PACKAGE.search(name))}
    except zipfile.BadZipFile:
        return due
    except FetchError as error:
        # A year that has not begun has no zip, which GovInfo may say with an HTML page and 200.
        if error.status not in (200, 404):
            yield missed(url, error)
        return due
    if held & due.keys():
        yield Reply(response.document(), tuple(due[package].stamp for package in sorted(held & due.keys())))
    return {package: wanted for package, wanted in due.items() if package not in held}


STEP = Step("texts", _read_texts, "bills", by_default=False, with_all=True)
