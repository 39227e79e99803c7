"""The `mirror` step: the files that a git mirror of unitedstates/congress has added or changed."""

import re
from collections.abc import Iterator

from hopper.core.errors import BadInput, HopperError, ServiceDown
from hopper.core.jurisdictions import congress_of
from hopper.files.documents import Document
from hopper.sourcekit.git import Repository
from hopper.sourcekit.steps import Checkpoint, Context, Event, Missed, Progress, Reply, Stamp, Step
from hopper.sources.federal.bills import TYPES
from hopper.sources.federal.mirror_files import DELETIONS

SETTING = "FEDERAL_MIRROR"
#: The renderings of a bill, and of a version of its text. Only the best one in a folder is read.
_OF_A_BILL = ("fdsys_billstatus.xml", "data.json")
_OF_A_TEXT = ("document.xml", "package.zip", "document.html")
# Amendments have files of the same names, so the whole path must match.
_BILL_PATH = re.compile(
    rf"(?:^|/)(?P<congress>\d+)/bills/(?P<type>{'|'.join(TYPES)})/(?P=type)\d+/"
    rf"(?:{'|'.join(_OF_A_BILL)}|text-versions/\w+/(?:{'|'.join(_OF_A_TEXT)}))$"
)
#: The converted file, or the Senate's or the Clerk's own under its own name.
_VOTE_PATH = re.compile(
    r"(?:^|/)(?:(?P<congress>\d+)/votes/\w+/[hs]\d+/data\.json|vote_(?P<senate>\d+)_\d_\d+\.xml"
    r"|(?P<year>\d{4})/roll\d+\.xml)$"
)


def _congress_of(path: str) -> int | None:
    """None for a file that is not read."""
    if not (named := _BILL_PATH.search(path) or _VOTE_PATH.search(path)):
        return None
    return int(named["congress"] or named["senate"] or congress_of(int(named["year"])))


def _congresses(context: Context) -> tuple[str, range]:
    """With the name of their cursor. The operator chose what the mirror holds, so by default all of it is read."""
    scope, since = context.scope, context.settings.hopper_since_year
    if asked := scope.congress or (scope.session_year and congress_of(scope.session_year)):
        return str(asked), range(asked, asked + 1)
    return (f"from {congress_of(since)}", range(congress_of(since), 1000)) if since else ("all", range(1000))


def _read_mirror(context: Context) -> Iterator[Event]:
    if not (location := context.settings.variable(SETTING)):
        raise HopperError(f"{SETTING} is not set. Put the mirror's path or URL in the environment or in .env.")
    # A feed's news of one bill is always ahead of a mirror.
    if context.scope.bills:
        return
    repository = Repository(location)
    repository.fetch(context.settings.hopper_home / "mirrors")
    scope, congresses = _congresses(context)
    stored = context.stored.cursor(scope)
    # The first release read no votes, so a cursor that it left has no such stamp, and must not be trusted.
    has_votes = f"mirror/votes/{scope}"
    since = stored if repository.holds(stored) and has_votes in context.stored.stamps(has_votes) else None
    changes, holds_bills = [], bool(since)
    for change in repository.changes(since):
        if congress := _congress_of(change.path):
            holds_bills = True
            if congress in congresses:
                changes.append(change)
    if not holds_bills:
        raise ServiceDown(f"The mirror {repository.name} has no commit of CONGRESS/bills/ or /votes/. Check {SETTING}.")
    present = {change.path: change.blob for change in changes if change.blob}
    rivals = repository.having({better for path in present for better in _better_than(path)})
    best = [path for path in present if rivals.isdisjoint(_better_than(path))]
    yield Progress(len(best))
    for path, body in zip(best, repository.contents(map(present.__getitem__, best)), strict=True):
        name = f"{repository.name}!{path}"
        yield Missed(name, body) if isinstance(body, BadInput) else Reply(Document.of(name, body, context.now))
    if deleted := [change.path for change in changes if not change.blob]:
        yield Reply.joined(f"{repository.name}!deleted", {DELETIONS: deleted}, context.now)
    yield Checkpoint(scope, repository.head)
    if context.scope.full or context.stored.cursor(scope) == repository.head:
        yield Stamp(has_votes, "")


def _better_than(path: str) -> list[str]:
    if _VOTE_PATH.search(path):
        return []
    folder, _, name = path.rpartition("/")
    renderings = _OF_A_BILL if name in _OF_A_BILL else _OF_A_TEXT
    return [f"{folder}/{better}" for better in renderings[: renderings.index(name)]]


STEP = Step("mirror", _read_mirror, "bills", setting=SETTING)
