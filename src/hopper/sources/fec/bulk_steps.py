"""Downloads the bulk files, which need no key."""

import zipfile
from collections.abc import Callable, Iterator

from hopper.core.errors import FetchError
from hopper.files.documents import Document
from hopper.sourcekit.steps import Context, Event, Missed, Reply, Request, Stamp
from hopper.sources.fec.bulk_files import Layout
from hopper.sources.fec.tables import recent_cycles

BULK = "bulk"
#: A cycle's files appear with its first reports, which fall due by April.
_MONTHS_WITHOUT_FILES = 4


def cycles_of(context: Context) -> tuple[int, ...]:
    return context.scope.cycles or recent_cycles(context.now.date())


def _is_empty(document: Document) -> bool:
    """A new cycle's zip can be published before it has a file."""
    try:
        with document.open() as stream, zipfile.ZipFile(stream) as bundle:
            return not any(member.file_size for member in bundle.infolist())
    except zipfile.BadZipFile:
        return False


def download(*layouts: Layout) -> Callable[[Context], Iterator[Event]]:
    def step(context: Context) -> Iterator[Event]:
        etags = context.stored.stamps("etag ")
        for cycle in cycles_of(context):
            is_young = (context.now.year, context.now.month) <= (cycle - 1, _MONTHS_WITHOUT_FILES)
            for layout in layouts:
                path = f"{cycle}/{layout.name}{cycle % 100:02}.zip"
                etag = etags.get(f"etag {path}")
                request = Request(
                    BULK,
                    path,
                    expect="zip",
                    download=True,
                    names_people=True,
                    allow=(304, 404) if is_young and not context.scope.cycles else (304,),
                    headers={"If-None-Match": etag} if etag else {},
                )
                try:
                    response = context.fetch(request)
                except FetchError as error:
                    yield Missed.unless_down(path, error)
                    continue
                if response.unlinked and not (is_young and _is_empty(response.document())):
                    stamp = Stamp(f"etag {path}", response.headers.get("etag", ""))
                    yield Reply(response.document(), (stamp,))

    return step
