"""The `congress-members` step: everyone who served, from Congress.gov. It knows an arrival before the rosters do."""

from collections.abc import Iterator
from functools import partial

from hopper.core.errors import BadInput, FetchError
from hopper.core.jurisdictions import FEDERAL
from hopper.sourcekit.formats import Count, Json
from hopper.sourcekit.steps import Context, Event, Progress, Reply, Stamp
from hopper.sources.federal.congress_api import PAGE_SIZE, count_of, pages, request
from hopper.sources.federal.scope import congresses, for_each, missed, sitting_congress

#: Another page size moves the seams, where rows are repeated and skipped.
_PAGE_SIZES = (PAGE_SIZE, 199, 149)
# The count can include a record that no page shows: 2,523 for 2,522 people in July 2024.
_MOST_UNLISTED = 2
_STAMPS = "member/"


def read_members(context: Context) -> Iterator[Event]:
    known = context.stored.staged_keys("member", FEDERAL)
    if context.scope.bills and known:
        return
    listed: dict[str, Json] = {}
    # An older Congress's list may show a district that a sitting member has since left, so the newest decides.
    wanted = dict.fromkeys([sitting_congress(context.now), *congresses(context)])
    yield from for_each(list(wanted), partial(_read_list, context, known, listed))
    yield from _read_details(context, listed)


def _read_list(context: Context, known: set[str], listed: dict[str, Json], congress: int) -> Iterator[Event]:
    seen: set[str] = set()
    for size in _PAGE_SIZES:
        rows = total = 0
        for response, page in pages(context, f"member/congress/{congress}", size, currentMember="false"):
            entries = {entry.get("bioguideId", ""): entry for entry in page["members"]}
            new = {bioguide: entry for bioguide, entry in entries.items() if bioguide not in listed}
            rows, total = rows + len(page["members"]), count_of(page["pagination"])
            seen |= entries.keys()
            listed |= new
            # The list is enough for whoever the rosters know. For the others, a detail is owed.
            owed = (Stamp(_STAMPS + bioguide, "") for bioguide in new if bioguide and bioguide not in known)
            if new:
                yield Reply.joined(response.url, page | {"members": list(new.values())}, response.fetched_at, *owed)
        if len(seen) >= max(rows, total - _MOST_UNLISTED):
            yield Count("member", FEDERAL, str(congress), total)
            return
    raise BadInput(f"Congress.gov counts {total:,} members, but lists {len(seen):,}")


def _read_details(context: Context, listed: dict[str, Json]) -> Iterator[Event]:
    stamps = context.stored.stamps(_STAMPS)
    changed = {
        bioguide: stamp
        for bioguide, entry in listed.items()
        if stamps.get(_STAMPS + bioguide) not in (None, stamp := entry.get("updateDate") or "undated")
    }
    yield Progress(len(changed))
    answers = context.fetch_all([request(f"member/{bioguide}") for bioguide in changed])
    for (bioguide, stamp), answer in zip(changed.items(), answers, strict=True):
        if not isinstance(answer, Exception):
            yield Reply(answer.document(), (Stamp(_STAMPS + bioguide, stamp),))
        elif _is_unknown(answer):
            yield Stamp(_STAMPS + bioguide, stamp)
        else:
            yield missed(f"member {bioguide}", answer)


def _is_unknown(error: Exception) -> bool:
    """The API reports an unknown member as a server fault."""
    return isinstance(error, FetchError) and (error.status == 404 or "DoesNotExist" in str(error))
